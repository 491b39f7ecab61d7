"""Reads pages, categories and changes from a live MediaWiki."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from relations.lib.batches import batches
from relations.lib.errors import UserError
from relations.sources.limits import UnreadablePage
from relations.sources.mediawiki.addresses import WikiTitle, require_contact
from relations.sources.mediawiki.api import Api, Json
from relations.sources.mediawiki.titles import ARTICLE, CATEGORY, category_tree
from relations.sources.mediawiki.wikitext import read_article, redirect_to
from relations.sources.options import Entry, Report, SourceOptions, is_web_address
from relations.values.pages import SourcePage, SourceRedirect

TITLES_A_REQUEST = 50
CONTENT = {
    "prop": "revisions|info|categories|pageprops|redirects",
    "rvprop": "ids|content",
    "rvslots": "main",
    "inprop": "url",
    "clshow": "!hidden",
    "cllimit": "max",
    "ppprop": "disambiguation",
    "rdprop": "title|fragment",
    "rdnamespace": ARTICLE,
    "rdlimit": "max",
}


def read_wiki(start: WikiTitle, options: SourceOptions, report: Report) -> Iterator[Entry]:
    wiki = _Wiki(start.wiki, options, report)
    with wiki.api.session:
        pages, redirects = wiki.look_up([start.title], prop="categoryinfo")
        page: Json = pages[0] if pages else {"missing": True}
        # A category can have members and no page of its own.
        if page.get("ns") == CATEGORY and ("categoryinfo" in page or not page.get("missing")):
            yield from wiki.articles(wiki.titles_under(page["title"], options.depth))
        elif page.get("missing") or page.get("invalid"):
            raise UserError(f"{wiki.api.host} has no page called {start.title!r}. Check its spelling and letter case.")
        else:
            yield from redirects
            yield from wiki.articles([page["title"]])


def read_changes(
    address: str, revisions: Mapping[str, int | None], options: SourceOptions, report: Report
) -> Iterator[Entry]:
    wiki = _Wiki(address, options, report)
    # Across batches: a redirect in an earlier one may already have led to a page, which is then not fetched again.
    read: set[str] = set()
    with wiki.api.session:
        for titles in batches(revisions, TITLES_A_REQUEST):
            latest = {page["title"]: page.get("lastrevid") for page in wiki.look_up(titles, prop="info")[0]}
            # A title that now redirects has no revision of its own here, like one that was deleted.
            changed = [title for title in titles if latest.get(title) != revisions[title]]
            for entry in wiki.articles(changed):
                if isinstance(entry, SourcePage):
                    read.add(entry.title)
                yield entry
            gone = sorted(set(changed) - read)
            yield from (SourcePage(title, "", wiki=address, revision=latest.get(title)) for title in gone)


class _Wiki:
    def __init__(self, address: str, options: SourceOptions, report: Report) -> None:
        require_contact(address, options)
        self.api = Api(address, options.contact, report)
        self.seen: set[str] = set()

    def look_up(self, titles: list[str], **parameters: object) -> tuple[list[Json], list[SourceRedirect]]:
        """The pages that the titles lead to, each under its own normalised title, and the redirects on the way."""
        pages: dict[str, Json] = {}
        redirects: dict[str, SourceRedirect | None] = {}
        for batch in self.api.batches(titles="|".join(titles), redirects=1, **parameters):
            for part in batch:
                for each in part.get("redirects", []):
                    target = each["to"] + ("#" if each.get("tofragment") else "")
                    redirects[each["from"]] = redirect_to(each["from"], target)
                for page in part.get("pages", []):
                    merged = pages.setdefault(page["title"], {})
                    for key, value in page.items():
                        merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
        return [pages[title] for title in sorted(pages)], list(filter(None, redirects.values()))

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
        except UnreadablePage as cause:
            self.api.report(f"{self.api.host}: skipped {page['title']!r}: {cause}.")
            return
        if article:
            aliases = page.get("redirects", [])
            yield from (SourceRedirect(each["title"], article.title) for each in aliases if not each.get("fragment"))
            yield article

    def _article(self, page: Json) -> SourcePage | None:
        revision = page["revisions"][0]
        slot = revision.get("slots", {}).get("main", revision)  # MediaWiki before 1.32 has no slots
        if "disambiguation" in page.get("pageprops", {}) or page.get("contentmodel", "wikitext") != "wikitext":
            return None
        if "content" not in slot:
            raise UnreadablePage("its text is hidden")
        article = read_article(page["title"], slot["content"])
        url = page.get("canonicalurl", "")
        return article and replace(
            article,
            url=url if is_web_address(url) else "",
            categories=tuple(each["title"].partition(":")[2] for each in page.get("categories", [])),
            wiki=self.api.address,
            revision=revision["revid"],
        )
