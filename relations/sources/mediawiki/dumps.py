"""Reads the articles and redirects of a MediaWiki export or dump, or those of some categories."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from relations.lib.errors import UserError
from relations.sources.limits import LONGEST_TITLE, UnreadablePage
from relations.sources.mediawiki.export_xml import ExportedPage, exported_pages
from relations.sources.mediawiki.titles import ARTICLE, CATEGORY, category_name, category_tree, page_address
from relations.sources.mediawiki.wikitext import categories_in, read_article, redirect_target, redirect_to
from relations.sources.options import Entry, Report, SourceOptions
from relations.values.pages import SourcePage, SourceRedirect

NOTE_EVERY = 250_000  # pages passed over


def read_dump(path: Path, options: SourceOptions, report: Report) -> Iterator[Entry]:
    if not options.categories:
        return _entries(path, None, report)
    return _with_their_redirects(_entries(path, _categories(path, options, report), report), options.max_pages)


def _categories(path: Path, options: SourceOptions, report: Report) -> set[str]:
    """Subcategories take a pass of their own, since a category's page may come after its articles."""
    children = defaultdict(list)
    for page in _pages(path, "Finding subcategories", report) if options.depth else ():
        if page.namespace == CATEGORY:
            name = page.title.partition(":")[2]
            for parent in categories_in(page.wikitext):
                children[parent].append(name)
    return set(category_tree(map(category_name, options.categories), options.depth, children.__getitem__))


def _pages(path: Path, purpose: str, report: Report) -> Iterator[ExportedPage]:
    count = 0
    for count, page in enumerate(exported_pages(path), 1):
        if count % NOTE_EVERY == 0:
            report(f"{purpose}: passed {count:,} pages of {path}")
        yield page
    if not count:
        raise UserError(f"{path}: the export holds no pages.")


def _entries(path: Path, categories: set[str] | None, report: Report) -> Iterator[Entry]:
    for page in _pages(path, "Reading articles", report):
        if page.namespace != ARTICLE or page.revision.get("model", "wikitext") != "wikitext":
            continue
        try:
            if entry := _entry(page, categories):
                yield entry
        except UnreadablePage as cause:
            report(f"{path}, line {page.line}: skipped {page.title[:LONGEST_TITLE]!r}: {cause}.")


def _entry(page: ExportedPage, categories: set[str] | None) -> Entry | None:
    # The text comes first, since the <redirect> element leaves out a section.
    if target := redirect_target(page.wikitext) or page.redirect:
        return redirect_to(page.title, target)
    if categories is not None and categories.isdisjoint(categories_in(page.wikitext)):
        return None
    if "fault" in page.revision or not page.title:
        raise UnreadablePage(page.revision.get("fault", "it has no title"))
    article = read_article(page.title, page.wikitext)
    return article and replace(article, url=page_address(page.url_prefix, page.title), revision=page.revision_id)


def _with_their_redirects(entries: Iterator[Entry], max_pages: int | None) -> Iterator[Entry]:
    """Keeps only the redirects that the pages have or link through. Wikipedia's ten million wait on disk."""
    named: set[str] = set()
    articles = 0
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for entry in entries:
            if isinstance(entry, SourcePage):
                named.update([entry.title], (link.target for link in entry.links))
                yield entry
                articles += 1
                if articles == max_pages:
                    break
            else:
                print(json.dumps([entry.title, entry.target]), file=waiting)
        waiting.seek(0)
        yield from (SourceRedirect(*pair) for pair in map(json.loads, waiting) if not named.isdisjoint(pair))
