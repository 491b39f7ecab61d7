"""Excluding a page or a category, and taking that back."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from relations.lib.errors import UserError
from relations.lib.plurals import counted
from relations.models import Evidence, Page, PageCategory, Status, Triple
from relations.models.triples import MACHINE_STATUSES
from review.curation.exclusions import apply_exclusions, mark_pages, pages_under
from review.curation.previews import Preview, by_status, sample, status_words
from review.decisions.history import record, undoes
from review.decisions.updating import exclusively, reconsider
from review.models import Change, Exclusion


def _new_exclusion(scope: str, typed: str) -> Exclusion:
    """Takes the name as people paste it: in any letter case, with underscores or a "Category:" prefix."""
    rows, field = (Page.objects, "title") if scope == Exclusion.Scope.PAGE else (PageCategory.objects, "name")
    names = rows.values_list(field, flat=True)
    plain = typed.replace("_", " ").removeprefix("Category:").strip()
    exact = list(names.filter(**{field: typed})[:1])
    found = exact or sorted(set(names.filter(**{f"{field}__iexact": plain})))
    if not found:
        raise UserError(f"No stored {scope} is called “{typed}”.")
    if len(found) > 1:
        raise UserError(f"“{typed}” could be “{'” or “'.join(found)}”. Give it in its own letter case.")
    if Exclusion.objects.filter(scope=scope, name=found[0]).exists():
        raise UserError(f"The {scope} “{found[0]}” is already excluded.")
    return Exclusion(scope=scope, name=found[0])


def _stated_on(pages: QuerySet[Page]) -> QuerySet[Triple]:
    return Triple.objects.filter(pk__in=Evidence.objects.filter(page__in=pages).values("triple"))


def preview_exclude(scope: str, name: str) -> Preview:
    exclusion = _new_exclusion(scope, name)
    pages = pages_under([exclusion]).filter(excluded=False)
    elsewhere = Evidence.objects.filter(triple=OuterRef("pk")).exclude(page__in=pages).exclude(page__excluded=True)
    only_here = _stated_on(pages).filter(~Exists(elsewhere), withdrawn="")
    counts = by_status(only_here)
    leaving = {status: size for status, size in counts.items() if status in MACHINE_STATUSES}
    effects = [
        f"The sentences of {counted(pages.count(), 'page')} will stop counting as evidence.",
        f"{status_words(leaving)} with no other evidence will leave the ontology and the queue.",
    ]
    if rescored := _stated_on(pages).filter(Exists(elsewhere), withdrawn="").count():
        effects.append(f"{counted(rescored, 'triple')} will be scored again from other pages.")
    if kept := counts.get(Status.ACCEPTED):
        effects.append(f"What people accepted stays: {counted(kept, 'triple')}.")
    if scope == Exclusion.Scope.CATEGORY:
        effects.append("Pages that later builds add to the category are excluded too. Subcategories are not.")
    shown = sample(only_here.filter(status__in=MACHINE_STATUSES))
    return Preview(f"Exclude the {scope} “{exclusion.name}”?", "Exclude", effects, triples=shown)


@exclusively()
def exclude(user: User, scope: str, name: str) -> Change:
    exclusion = _new_exclusion(scope, name)
    exclusion.save()
    apply_exclusions()
    reconsider(_stated_on(pages_under([exclusion])))
    return record(user, "exclude", f"Excluded the {scope} “{exclusion.name}”", scope=scope, name=exclusion.name)


@undoes("exclude")
def _undo_exclude(change: Change) -> None:
    Exclusion.objects.filter(**change.data).delete()
    # Not only the category's present members: a page may have left it while it was excluded.
    freed = Page.objects.filter(excluded=True).exclude(pk__in=pages_under(Exclusion.objects.all()))
    mark_pages(freed, excluded=False)
    reconsider(Triple.objects.filter(outdated=True))
