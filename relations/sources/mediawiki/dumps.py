"""Reads the articles and redirects of MediaWiki exports and dumps, or those of some categories."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import IO

from relations.lib.counting import some_of
from relations.lib.errors import UserError
from relations.sources.limits import LONGEST_TITLE, UnreadableDocument
from relations.sources.mediawiki.export_xml import ExportedPage, exported_pages
from relations.sources.mediawiki.titles import ARTICLE, CATEGORY, category_name, category_tree, page_address
from relations.sources.mediawiki.wikitext import categories_in, read_article, redirect_target, redirect_to
from relations.sources.options import Entry, Note, SourceOptions
from relations.values.documents import Identity, Source, SourceDocument, SourceRedirect, site_of

NOTE_EVERY = 250_000  # pages passed over


class Dumps:
    """A dump may come in parts, with a category, its articles and their redirects each in another."""

    def __init__(self, parts: Sequence[Path], options: SourceOptions, report: Note) -> None:
        self.parts, self.options, self.report = parts, options, report
        self._named: set[tuple[str, str]] = set()  # the site and title of each chosen page, and of each that it links

    def read(self, path: Path) -> Iterator[Entry]:
        for entry in self._entries(path):
            if not self.options.categories:
                yield entry
            elif isinstance(entry, SourceRedirect):
                print(json.dumps([entry.title, entry.target, entry.site]), file=self._redirects)
            else:
                self._named.update((entry.site, title) for title in (entry.title, *(to for _, _, to in entry.links)))
                yield entry

    def held_back_redirects(self) -> Iterator[SourceRedirect]:
        """With categories, once every part is read: only those that the chosen pages have or link through."""
        if self._named:
            self._redirects.seek(0)
            for title, target, site in map(json.loads, self._redirects):
                if (site, title) in self._named or (site, target) in self._named:
                    yield SourceRedirect(title, target, site)

    def close(self) -> None:
        if "_redirects" in vars(self):
            self._redirects.close()

    @cached_property
    def _redirects(self) -> IO[str]:
        """Wikipedia's ten million wait on disk."""
        return tempfile.TemporaryFile("w+", encoding="utf-8")

    @cached_property
    def _subcategories(self) -> dict[str, dict[str, list[str]]]:
        """By site and parent. They take a pass of their own, since a category's page may come after its articles."""
        children: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for path in self.parts if self.options.depth else ():
            for page in self._pages(path, "Finding subcategories"):
                for parent in categories_in(page.wikitext) if page.namespace == CATEGORY else ():
                    children[site_of(page.url_prefix)][parent].append(page.title.partition(":")[2])
        return children

    def _categories(self, site: str) -> set[str]:
        roots = map(category_name, self.options.categories)
        return set(category_tree(roots, self.options.depth, self._subcategories[site].__getitem__))

    def _pages(self, path: Path, purpose: str) -> Iterator[ExportedPage]:
        count = 0
        for count, page in enumerate(exported_pages(path), 1):
            if count % NOTE_EVERY == 0:
                self.report(f"{purpose}: passed {count:,} pages of {path}")
            yield page
        if not count:
            raise UserError(f"{path}: the export holds no pages.")

    def _entries(self, path: Path) -> Iterator[SourceDocument | SourceRedirect]:
        categories, place, disambiguations = cache(self._categories), path.resolve(), []
        titles: dict[int | None, str] = {}  # by id
        for page in self._pages(path, "Reading articles"):
            if page.namespace != ARTICLE or page.revision.get("model", "wikitext") != "wikitext":
                continue
            site = site_of(page.url_prefix)
            # The text comes first, since the <redirect> element leaves out a section.
            if target := redirect_target(page.wikitext) or page.redirect:
                yield from filter(None, [redirect_to(page.title, target, site)])
            elif not self.options.categories or not categories(site).isdisjoint(categories_in(page.wikitext)):
                if titles.setdefault(page.id, page.title) != page.title:
                    page.id = None  # no wiki wrote these ids
                try:
                    if article := _article(page, place, self.options.whole):
                        yield article
                    else:
                        disambiguations.append(page.title)
                except UnreadableDocument as cause:
                    self.report(f"{path}, line {page.line}: skipped {page.title[:LONGEST_TITLE]!r}: {cause}.")
        if disambiguations:
            self.report(f"{path}: skipped the disambiguation pages {some_of(disambiguations)}.")


def _article(page: ExportedPage, file: Path, whole: bool) -> SourceDocument | None:
    if "fault" in page.revision or not page.title:
        raise UnreadableDocument(page.revision.get("fault", "it has no title"))
    article = read_article(page.title, page.wikitext, whole)
    url = page_address(page.url_prefix, page.title)
    return article and replace(article, url=url, revision=page.revision_id, given_identity=_identity(page, file))


def _identity(page: ExportedPage, file: Path) -> Identity | None:
    if not page.url_prefix:
        return Identity.of(Source.FILE, file, page.title)
    return Identity.of(Source.WIKI, site_of(page.url_prefix), page.id) if page.id else None
