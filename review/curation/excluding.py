"""Excluding a page or a category, and taking that back."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.models import Evidence, Page, PageCategory, Status, Triple
from relations.models.triples import MACHINE_STATUSES
from relations.terms.describing import describe_outdated
from review.curation.exclusions import apply_exclusions, mark_pages, pages_under
from review.curation.previews import Preview, by_status, sample, status_words
from review.decisions.history import record
from review.decisions.updating import exclusively, update
from review.models import Action, Change, Exclusion

MOST_NAMESAKES = 20


def _new_exclusion(scope: str, typed: str) -> tuple[Exclusion, str]:
    """With the name that it goes by."""
    if scope == Exclusion.Scope.PAGE:
        page, name = _page_called(typed)
        exclusion = Exclusion(page=page)
    else:
        name = _stored_name(scope, PageCategory.objects.values_list("name", flat=True), "name", typed)
        exclusion = Exclusion(category=name)
    if Exclusion.objects.filter(page=exclusion.page, category=exclusion.category).exists():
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


def _page_called(typed: str) -> tuple[Page, str]:
    """By its title or its address or, among namesakes, as "Title #ID"."""
    title, _, number = typed.rpartition(" #")
    numbered = Q(title=title, pk=int(number)) if number.isdecimal() and len(number) < 18 else Q(pk__in=[])
    pages = list(Page.objects.filter(Q(url=typed) | numbered).order_by("pk"))
    if not pages:
        title = _stored_name(Exclusion.Scope.PAGE, Page.objects.values_list("title", flat=True), "title", typed)
        pages = list(Page.objects.filter(title=title).order_by("pk"))
    if len(pages) > 1:
        options = " or ".join(f"“{page.title} #{page.pk}” ({page.whereabouts})" for page in pages[:MOST_NAMESAKES])
        raise UserError(f"“{typed}” could be {len(pages):,} pages. Give one of these names: {options}.")
    (page,) = pages
    has_namesake = Page.objects.filter(title=page.title).exclude(pk=page.pk).exists()
    return page, f"{page.title} ({page.whereabouts})" if has_namesake else page.title


def _stated_on(pages: QuerySet[Page]) -> QuerySet[Triple]:
    return Triple.objects.filter(pk__in=Evidence.objects.filter(page__in=pages).values("triple"))


def preview_exclude(scope: str, name: str) -> Preview:
    exclusion, name = _new_exclusion(scope, name)
    pages = pages_under([exclusion]).filter(excluded=False)
    elsewhere = Evidence.objects.filter(triple=OuterRef("pk")).exclude(page__in=pages).exclude(page__excluded=True)
    only_here = _stated_on(pages).filter(~Exists(elsewhere), withdrawn="")
    counts = by_status(only_here)
    leaving = {status: size for status, size in counts.items() if status in MACHINE_STATUSES}
    effects = [
        f"{counted(pages.count(), 'page')} will stop counting as evidence, and exports will hold nothing from there.",
        f"{status_words(leaving)} with no other evidence will leave the ontology and the queue.",
    ]
    if rescored := _stated_on(pages).filter(Exists(elsewhere), withdrawn="").count():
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
    # Not only the category's present members: a page may have left it while it was excluded.
    freed = Page.objects.filter(excluded=True).exclude(pk__in=pages_under(Exclusion.objects.all()))
    mark_pages(freed, excluded=False)
    describe_outdated()
    update()
