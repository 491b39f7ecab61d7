"""Keeps `Page.excluded` in step with what admins have excluded."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.models import Evidence, Page, PageCategory, Triple
from review.models import Exclusion


def pages_under(exclusions: Iterable[Exclusion]) -> QuerySet[Page]:
    names: dict[str, list[str]] = {scope: [] for scope in Exclusion.Scope}
    for exclusion in exclusions:
        names[exclusion.scope].append(exclusion.name)
    members = PageCategory.objects.filter(name__in=names[Exclusion.Scope.CATEGORY]).values("page")
    return Page.objects.filter(Q(title__in=names[Exclusion.Scope.PAGE]) | Q(pk__in=members))


def apply_exclusions() -> None:
    """Excludes the pages that are covered but not yet marked, such as a category's new members."""
    mark_pages(pages_under(Exclusion.objects.all()).filter(excluded=False), excluded=True)


@transaction.atomic
def mark_pages(pages: QuerySet[Page], *, excluded: bool) -> None:
    Triple.objects.filter(pk__in=Evidence.objects.filter(page__in=pages).values("triple")).update(outdated=True)
    pages.update(excluded=excluded)
