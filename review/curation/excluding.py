"""Excluding a document or a category, and taking that back."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.models import Document, DocumentCategory, Evidence, Status, Triple
from relations.models.triples import MACHINE_STATUSES
from relations.terms.describing import describe_outdated
from review.curation.exclusions import apply_exclusions, documents_under, mark_documents
from review.curation.previews import Preview, by_status, sample, status_words
from review.decisions.history import record
from review.decisions.updating import exclusively, update
from review.models import Action, Change, Exclusion

MOST_NAMESAKES = 20


def _new_exclusion(scope: str, typed: str) -> tuple[Exclusion, str]:
    """With the name that it goes by."""
    if scope == Exclusion.Scope.PAGE:
        document, name = _document_called(typed)
        exclusion = Exclusion(document=document)
    else:
        name = _stored_name(scope, DocumentCategory.objects.values_list("name", flat=True), "name", typed)
        exclusion = Exclusion(category=name)
    if Exclusion.objects.filter(document=exclusion.document, category=exclusion.category).exists():
        raise UserError(f"The {scope} “{name}” is already excluded.")
    return exclusion, name


def _stored_name(scope: str, names: QuerySet, field: str, typed: str) -> str:
    """Takes the name as people paste it: in any letter case, with underscores or a "Category:" prefix."""
    plain = typed.replace("_", " ").removeprefix("Category:").strip()
    exact = list(names.filter(**{field: typed})[:1])
    found = exact or sorted(set(names.filter(**{f"{field}__iexact": plain})))
    if not found:
        raise UserError(f"No stored {scope} is called “{typed}”.")
    if len(found) > 1:
        raise UserError(f"“{typed}” could be “{'” or “'.join(found)}”. Give it in its own letter case.")
    return found[0]


def _document_called(typed: str) -> tuple[Document, str]:
    """By its title or its address or, among namesakes, as "Title #ID"."""
    title, _, number = typed.rpartition(" #")
    numbered = Q(title=title, pk=int(number)) if number.isdecimal() and len(number) < 18 else Q(pk__in=[])
    documents = list(Document.objects.filter(Q(url=typed) | numbered).order_by("pk"))
    if not documents:
        title = _stored_name(Exclusion.Scope.PAGE, Document.objects.values_list("title", flat=True), "title", typed)
        documents = list(Document.objects.filter(title=title).order_by("pk"))
    if len(documents) > 1:
        options = " or ".join(
            f"“{document.title} #{document.pk}” ({document.whereabouts})" for document in documents[:MOST_NAMESAKES]
        )
        raise UserError(f"“{typed}” could be {len(documents):,} pages. Give one of these names: {options}.")
    (document,) = documents
    has_namesake = Document.objects.filter(title=document.title).exclude(pk=document.pk).exists()
    return document, f"{document.title} ({document.whereabouts})" if has_namesake else document.title


def _stated_on(documents: QuerySet[Document]) -> QuerySet[Triple]:
    return Triple.objects.filter(pk__in=Evidence.objects.filter(document__in=documents).values("triple"))


def preview_exclude(scope: str, name: str) -> Preview:
    exclusion, name = _new_exclusion(scope, name)
    documents = documents_under([exclusion]).filter(excluded=False)
    elsewhere = (
        Evidence.objects.filter(triple=OuterRef("pk")).exclude(document__in=documents).exclude(document__excluded=True)
    )
    only_here = _stated_on(documents).filter(~Exists(elsewhere), withdrawn="")
    counts = by_status(only_here)
    leaving = {status: size for status, size in counts.items() if status in MACHINE_STATUSES}
    effects = [
        f"{counted(documents.count(), 'page')} will stop counting, and exports will hold nothing from there.",
        f"{status_words(leaving)} with no other evidence will leave the ontology and the queue.",
    ]
    if rescored := _stated_on(documents).filter(Exists(elsewhere), withdrawn="").count():
        effects.append(f"{counted(rescored, 'triple')} will be scored again from other pages.")
    if kept := counts.get(Status.ACCEPTED):
        effects.append(f"People’s verdicts stay, but exports will leave out {counted(kept, 'accepted triple')}.")
    if scope == Exclusion.Scope.CATEGORY:
        effects.append("Pages that later builds add to the category are excluded too. Subcategories are not.")
    shown = sample(only_here.filter(status__in=MACHINE_STATUSES))
    return Preview(f"Exclude the {scope} “{name}”?", "Exclude", effects, triples=shown)


@exclusively
def exclude(user: User, scope: str, name: str) -> Change:
    exclusion, name = _new_exclusion(scope, name)
    exclusion.save()
    apply_exclusions()
    describe_outdated()
    update()
    return record(user, Action.EXCLUDE, f"Excluded the {scope} “{name}”", exclusion=exclusion.pk)


def undo_exclude(change: Change) -> None:
    Exclusion.objects.filter(pk=change.data["exclusion"]).delete()
    # Not only the category's present members: a document may have left it while it was excluded.
    freed = Document.objects.filter(excluded=True).exclude(pk__in=documents_under(Exclusion.objects.all()))
    mark_documents(freed, excluded=False)
    describe_outdated()
    update()
