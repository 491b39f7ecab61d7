"""Stores pages, and what extraction found in them. Storing the same thing again changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import insert_rows
from relations.lib.locks import lock
from relations.models import Evidence, Page, PageCategory, Redirect, Triple
from relations.values.findings import Finding, Mention
from relations.values.pages import SourcePage, SourceRedirect

BATCH = 500
# The lock that jobs store under. On PostgreSQL two could otherwise add one title twice, or deadlock on shared triples.
STORING = "storing"
READ_FIELDS = ("text", "links", "bold_names")  # what extraction reads of a page
PAGE_FIELDS = (*READ_FIELDS, "url", "wiki", "revision")

MENTION_FIELDS = [(side, field.name) for side in ("subject", "object") for field in fields(Mention)]
STATEMENT = ("relation", "sentence", *(f"{side}_{name}" for side, name in MENTION_FIELDS))
JUDGEMENT = ("proposers", "pattern", "lane", "starter_score", "doubt", "reasons")
_statement = attrgetter("relation", "sentence", *(f"{side}.{name}" for side, name in MENTION_FIELDS))


def _judgement(finding: Finding) -> tuple[Any, ...]:
    return list(finding.proposers), finding.pattern, finding.lane, finding.score, finding.doubt, finding.reasons


def store_pages(pages: Iterable[SourcePage]) -> Counter[str]:
    """Counts the pages that were "new", "changed" and "unchanged". The first two become pending."""
    counts: Counter[str] = Counter()
    for batch in batches(pages, BATCH):
        counts += _store_pages({page.title: page for page in batch})
    return counts


@lock(STORING)
@transaction.atomic
def _store_pages(pages: dict[str, SourcePage]) -> Counter[str]:
    stored = {row["title"]: row for row in Page.objects.filter(title__in=pages).values("pk", "title", *PAGE_FIELDS)}
    new = [[title, *_page_values(page).values()] for title, page in pages.items() if title not in stored]
    insert_rows(Page, ("title", *PAGE_FIELDS), new)
    changed = sum(_update_page(row, pages[title]) for title, row in stored.items())
    _store_categories(pages)
    Redirect.objects.filter(title__in=[title for title, page in pages.items() if page.wiki]).delete()
    return Counter(new=len(new), changed=changed, unchanged=len(stored) - changed)


def _page_values(page: SourcePage) -> dict[str, Any]:
    values = {name: getattr(page, name) for name in PAGE_FIELDS}
    return values | {"links": [list(link) for link in page.links], "bold_names": list(page.bold_names)}


def _update_page(row: Mapping[str, Any], page: SourcePage) -> bool:
    """Returns whether it must be extracted again. Most edits to an article leave its lead alone."""
    changes = {name: value for name, value in _page_values(page).items() if value != row[name]}
    if any(name in changes for name in READ_FIELDS):
        changes["pending"] = True
    if changes:
        Page.objects.filter(pk=row["pk"]).update(**changes)
    return "pending" in changes


def _store_categories(pages: dict[str, SourcePage]) -> None:
    ids = dict(Page.objects.filter(title__in=pages).values_list("title", "pk"))
    wanted = {(ids[title], name) for title, page in pages.items() for name in page.categories}
    rows = PageCategory.objects.filter(page__in=ids.values()).values_list("pk", "page", "name")
    stored = {(page, name): pk for pk, page, name in rows}
    for gone in batches((pk for key, pk in stored.items() if key not in wanted), BATCH):
        PageCategory.objects.filter(pk__in=gone).delete()
    insert_rows(PageCategory, ("page", "name"), sorted(wanted - stored.keys()))


def store_redirects(redirects: Iterable[SourceRedirect]) -> None:
    for batch in batches(redirects, BATCH):
        rows = {each.title: Redirect(title=each.title, target=each.target) for each in batch}
        Redirect.objects.bulk_create(
            rows.values(), update_conflicts=True, unique_fields=["title"], update_fields=["target"]
        )


def empty_pages(titles: Iterable[str]) -> int:
    """For wiki pages that are articles no longer. The row stays, as people's additions may cite it."""
    articles = Page.objects.exclude(wiki="").exclude(text="")
    empty: dict[str, Any] = {"text": "", "links": [], "bold_names": [], "revision": None, "pending": True}
    return sum(articles.filter(title__in=batch).update(**empty) for batch in batches(titles, BATCH))


@transaction.atomic
def store_findings(findings: Mapping[int, Sequence[Finding]]) -> None:
    """`findings` is keyed by page id. A statement that is still there keeps its row, and so its votes and its terms."""
    stored = defaultdict(list)
    rows = Evidence.objects.filter(page__in=findings, by_person=False).order_by("pk")
    for pk, page, *values in rows.values_list("pk", "page", *STATEMENT, *JUDGEMENT):
        stored[page, *values[: len(STATEMENT)]].append((pk, tuple(values[len(STATEMENT) :])))

    new, rejudged = [], {}
    for page, some in findings.items():
        for finding in some:
            statement, judgement = (page, *_statement(finding)), _judgement(finding)
            if not stored.get(statement):
                new.append((*statement, *judgement, finding.score))
                continue
            pk, earlier = stored[statement].pop(0)
            if earlier != judgement:
                rejudged[pk] = dict(zip(JUDGEMENT, judgement, strict=True), score=finding.score, scored_by=0)
    gone = [pk for left in stored.values() for pk, _ in left]

    for batch in batches([*gone, *rejudged], BATCH):
        Triple.objects.filter(evidence__in=batch).update(outdated=True)
    for batch in batches(gone, BATCH):
        Evidence.objects.filter(pk__in=batch).delete()
    for pk, values in rejudged.items():
        Evidence.objects.filter(pk=pk).update(**values)
    insert_rows(Evidence, ("page", *STATEMENT, *JUDGEMENT, "score"), new)
    Page.objects.filter(pk__in=findings).update(pending=False)
