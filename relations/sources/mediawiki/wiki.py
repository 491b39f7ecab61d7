"""Reads pages, categories and changes from a live MediaWiki."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from relations.lib.batches import batches
from relations.lib.errors import UserError
from relations.sources.limits import UnreadableDocument
from relations.sources.mediawiki.addresses import WikiTitle, require_contact
from relations.sources.mediawiki.api import Api, Json
from relations.sources.mediawiki.titles import ARTICLE, CATEGORY, category_tree
from relations.sources.mediawiki.wikitext import read_article, redirect_to
from relations.sources.options import Entry, Note, SourceOptions, is_web_address
from relations.values.documents import Gone, Identity, Revision, Source, SourceDocument, SourceRedirect, site_of

TITLES_A_REQUEST = 50
CONTENT = {
    "prop": "revisions|info|categories|pageprops|redirects",
    "rvprop": "ids|content",
    "rvslots": "main",
    "inprop": "url",
    "clshow": "!hidden",
    "cllimit": "max",
    "ppprop": "disambiguation|wikibase_item",
    "rdprop": "title|fragment",
    "rdnamespace": ARTICLE,
    "rdlimit": "max",
}


def read_wiki(start: WikiTitle, options: SourceOptions, report: Note) -> Iterator[Entry]:
    wiki = _Wiki(start.wiki, options, report)
    with wiki.api.session:
        pages, redirects = wiki.look_up([start.title], prop="categoryinfo|info", inprop="url")
        page: Json = pages[0] if pages else {"missing": True}
        # A category can have members and no page of its own.
        if page.get("ns") == CATEGORY and ("categoryinfo" in page or not page.get("missing")):
            yield from wiki.articles(wiki.titles_under(page["title"], options.depth))
        elif page.get("missing") or page.get("invalid"):
            raise UserError(f"{wiki.api.host} has no page called {start.title!r}. Check its spelling and letter case.")
        else:
            yield from redirects
            yield from wiki.articles([page["title"]])


def read_changes(address: str, stored: Iterable[Revision], options: SourceOptions, report: Note) -> Iterator[Entry]:
    wiki = _Wiki(address, options, report)
    with wiki.api.session:
        now = [pair for some in batches(stored, TITLES_A_REQUEST) for pair in wiki.present_states(some)]
        changed = [(each, page) for each, page in now if _has_changed(each, page)]
        # A page that was moved comes last, so that it and not a deleted one is taken for the page of its new title.
        former = {page["title"]: each.identity for each, page in sorted(changed, key=_was_moved)}
        wiki.read_whole = {page["title"] for each, page in changed if each.whole}
        for entry in wiki.articles(former):
            yield replace(entry, formerly=former.get(entry.title)) if isinstance(entry, SourceDocument) else entry
        yield from (Gone(each.identity, page.get("lastrevid")) for each, page in changed)


def _has_changed(stored: Revision, page: Json) -> bool:
    """One that was stored without its id is read once more, to learn it."""
    lacks_its_id = stored.identity.source == Source.UNKNOWN and stored.number is not None
    return page.get("lastrevid") != stored.number or lacks_its_id


def _was_moved(change: tuple[Revision, Json]) -> bool:
    stored, page = change
    return page["title"] != stored.title


class _Wiki:
    def __init__(self, address: str, options: SourceOptions, report: Note) -> None:
        require_contact(address, options)
        self.api = Api(address, options.contact, report)
        self.seen: set[str] = set()
        self.all_whole, self.read_whole = options.whole, set[str]()
        self.site = site_of(address)  # until a page's address shows it

    def present_states(self, stored: Sequence[Revision]) -> Iterator[tuple[Revision, Json]]:
        """A revision leads to its page, whatever that is called now. One that is gone leaves only the title."""
        numbers = [each.number for each in stored if each.number]
        found = self._pages_by("revids", numbers, prop="info|revisions", rvprop="ids")
        by_revision = {revision["revid"]: page for page in found for revision in page.get("revisions", [])}
        titles = [each.title for each in stored if each.number not in by_revision]
        by_title = {page["title"]: page for page in self._pages_by("titles", titles, prop="info")}
        for each in stored:
            yield each, by_revision.get(each.number) or by_title.get(each.title) or {"title": each.title}

    def _pages_by(self, field: str, values: Sequence[object], **parameters: object) -> list[Json]:
        replies = self.api.batches(**{field: "|".join(map(str, values))}, **parameters) if values else ()
        return [page for batch in replies for part in batch for page in part.get("pages", [])]

    def look_up(self, titles: list[str], **parameters: object) -> tuple[list[Json], list[SourceRedirect]]:
        """The pages that the titles lead to, each under its own normalised title, and the redirects on the way."""
        pages: dict[str, Json] = {}
        targets: dict[str, str] = {}
        for batch in self.api.batches(titles="|".join(titles), redirects=1, **parameters):
            for part in batch:
                for each in part.get("redirects", []):
                    targets[each["from"]] = each["to"] + ("#" if each.get("tofragment") else "")
                for page in part.get("pages", []):
                    merged = pages.setdefault(page["title"], {})
                    for key, value in page.items():
                        merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
        sites = (site_of(page["canonicalurl"], title) for title, page in pages.items() if "canonicalurl" in page)
        self.site = next(sites, self.site)
        redirects = (redirect_to(title, target, self.site) for title, target in targets.items())
        return [pages[title] for title in sorted(pages)], list(filter(None, redirects))

    def titles_under(self, category: str, depth: int) -> Iterator[str]:
        subcategories: dict[str, list[str]] = {}
        listed: set[str] = set()
        for name in category_tree([category], depth, subcategories.pop):
            subcategories[name] = []
            for member in self._members(name):
                if member["ns"] == CATEGORY:
                    subcategories[name].append(member["title"])
                elif member["title"] not in listed:
                    listed.add(member["title"])
                    yield member["title"]

    def _members(self, category: str) -> Iterator[Json]:
        # Under Wikipedia's "miser mode", cmnamespace filters a full batch, so a part may be empty and still continue.
        query = {"list": "categorymembers", "cmtitle": category, "cmnamespace": f"{ARTICLE}|{CATEGORY}"}
        for batch in self.api.batches(**query, cmprop="title", cmlimit="max"):
            yield from (member for part in batch for member in part.get("categorymembers", []))

    def articles(self, titles: Iterable[str]) -> Iterator[Entry]:
        for group in batches(titles, TITLES_A_REQUEST):
            pages, redirects = self.look_up(group, **CONTENT)
            yield from redirects
            for page in pages:
                if page.get("ns") == ARTICLE and page.get("revisions") and page["title"] not in self.seen:
                    self.seen.add(page["title"])
                    yield from self._entries(page)

    def _entries(self, page: Json) -> Iterator[Entry]:
        try:
            article = self._article(page)
        except UnreadableDocument as cause:
            self.api.report(f"{self.api.host}: skipped {page['title']!r}: {cause}.")
            return
        if not article:
            self.api.report(f"{self.api.host}: skipped {page['title']!r}: it is a disambiguation page, or no prose.")
            return
        aliases = (each["title"] for each in page.get("redirects", []) if not each.get("fragment"))
        yield from (SourceRedirect(alias, article.title, self.site) for alias in aliases)
        yield article

    def _article(self, page: Json) -> SourceDocument | None:
        revision = page["revisions"][0]
        slot = revision.get("slots", {}).get("main", revision)  # MediaWiki before 1.32 has no slots
        if "disambiguation" in page.get("pageprops", {}) or page.get("contentmodel", "wikitext") != "wikitext":
            return None
        if "content" not in slot:
            raise UnreadableDocument("its text is hidden")
        article = read_article(page["title"], slot["content"], self.all_whole or page["title"] in self.read_whole)
        url = page.get("canonicalurl", "")
        return article and replace(
            article,
            url=url if is_web_address(url) else "",
            categories=tuple(each["title"].partition(":")[2] for each in page.get("categories", [])),
            wiki=self.api.address,
            revision=revision["revid"],
            given_identity=Identity.of(Source.WIKI, self.site, page["pageid"]),
            wikidata=self._item_of(page),
        )

    def _item_of(self, page: Json) -> str:
        item = str(page.get("pageprops", {}).get("wikibase_item", ""))
        return item if re.fullmatch("Q[0-9]{1,12}", item) and self._uses_wikidata else ""

    @cached_property
    def _uses_wikidata(self) -> bool:
        """Another Wikibase has other things under the same ids."""
        parts = (part for batch in self.api.batches(meta="wikibase") for part in batch)
        homes = (part.get("wikibase", {}).get("repo", {}).get("url", {}).get("base") for part in parts)
        return all(str(home).endswith("//www.wikidata.org") for home in homes if home)
