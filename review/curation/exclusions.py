"""Keeps `Page.excluded` in step with what admins have excluded."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.bulk import listed
from relations.models import Evidence, Meaning, Page, PageCategory, Term, Triple
from review.models import Exclusion


def pages_under(exclusions: Iterable[Exclusion]) -> QuerySet[Page]:
    exclusions = list(exclusions)
    members = PageCategory.objects.filter(name__in=[each.category for each in exclusions if each.category])
    named = listed(each.page_id for each in exclusions if each.page_id)
    return Page.objects.filter(Q(pk__in=named) | Q(pk__in=members.values("page")))


def apply_exclusions() -> None:
    """Excludes the pages that are covered but not yet marked, such as a category's new members."""
    mark_pages(pages_under(Exclusion.objects.all()).filter(excluded=False), excluded=True)


@transaction.atomic
def mark_pages(pages: QuerySet[Page], *, excluded: bool) -> None:
    """Also outdates all that they have a say in."""
    stated = Triple.objects.filter(pk__in=Evidence.objects.filter(page__in=pages).values("triple"))
    named = Term.objects.filter(key__in=Meaning.objects.filter(page__in=pages).values("key"))
    for rows, field in (stated, "subject"), (stated, "object"), (named, "pk"), (named, "merged_into"):
        Term.objects.filter(pk__in=rows.values(field)).update(outdated=True)
    stated.update(outdated=True)
    pages.update(excluded=excluded)
