"""Stores pages, and what extraction found in them."""

from collections.abc import Sequence
from dataclasses import asdict

from relations.findings import Finding
from relations.models import Evidence, Page, PageCategory
from relations.pages import SourcePage


def store_pages(pages: Sequence[SourcePage]) -> list[Page]:
    rows = Page.objects.bulk_create(
        Page(title=page.title, text=page.text, url=page.url, links=page.links, bold_names=page.bold_names)
        for page in pages
    )
    PageCategory.objects.bulk_create(
        PageCategory(page=row, name=name)
        for row, page in zip(rows, pages, strict=True)
        for name in set(page.categories)
    )
    return rows


def store_findings(findings: dict[int, list[Finding]]) -> None:
    """`findings` is keyed by page id."""
    Evidence.objects.bulk_create(_evidence(page, each) for page, some in findings.items() for each in some)
    Page.objects.filter(pk__in=findings).update(pending=False)


def _evidence(page: int, finding: Finding) -> Evidence:
    fields = asdict(finding)
    mentions = {f"{side}_{name}": value for side in ("subject", "object") for name, value in fields.pop(side).items()}
    return Evidence(page_id=page, starter_score=finding.score, **fields, **mentions)
