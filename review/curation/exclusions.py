"""Keeps `Document.excluded` in step with what admins have excluded."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.bulk import listed
from relations.models import Document, DocumentCategory, Evidence, Meaning, Term, Triple
from review.models import Exclusion


def documents_under(exclusions: Iterable[Exclusion]) -> QuerySet[Document]:
    exclusions = list(exclusions)
    members = DocumentCategory.objects.filter(name__in=[each.category for each in exclusions if each.category])
    named = listed(each.document_id for each in exclusions if each.document_id)
    return Document.objects.filter(Q(pk__in=named) | Q(pk__in=members.values("document")))


def apply_exclusions() -> None:
    """Excludes the documents that are covered but not yet marked, such as a category's new members."""
    mark_documents(documents_under(Exclusion.objects.all()).filter(excluded=False), excluded=True)


@transaction.atomic
def mark_documents(documents: QuerySet[Document], *, excluded: bool) -> None:
    """Also outdates all that they have a say in."""
    stated = Triple.objects.filter(pk__in=Evidence.objects.filter(document__in=documents).values("triple"))
    named = Term.objects.filter(key__in=Meaning.objects.filter(document__in=documents).values("key"))
    for rows, field in (stated, "subject"), (stated, "object"), (named, "pk"), (named, "merged_into"):
        Term.objects.filter(pk__in=rows.values(field)).update(outdated=True)
    stated.update(outdated=True)
    documents.update(excluded=excluded)
