"""From an article's wikitext to its lead as clean prose, with link targets, bold names and categories."""

import html
import re

from relations.sources.limits import LONGEST_TITLE, UnreadableDocument, within_limits
from relations.sources.mediawiki.titles import normal_title
from relations.sources.mediawiki.wikitext.markup import opening_sections, render, without_comments
from relations.sources.mediawiki.wikitext.prose import tidy, unmarked
from relations.values.documents import SourceDocument, SourceRedirect

REDIRECT = re.compile(r"\s*#redirect\s*(?::\s*)?\[\[:?([^\[\]|]+)", re.IGNORECASE)
CATEGORY_LINK = re.compile(r"\[\[ ?category ?:([^\[\]{}|\n]+)[|\]]", re.IGNORECASE)
DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:(?:[\w-]{1,20} ){0,3}disambiguation(?: cleanup)?|disambig|disamb|dab|hndis|geodis|numberdis"
    r"|set index(?: article)?|sia|surname|given name)\s*[|}]|__DISAMBIG__",
    re.IGNORECASE,
)
LISTS_MEANINGS = re.compile(r"[^\n.]{0,200}\b(?:may|can|might) (?:also )?(?:refer to|stand for|mean):?(?:\n|$)")


def redirect_target(wikitext: str) -> str | None:
    """With its `#section`, if it has one."""
    found = REDIRECT.match(wikitext)
    return normal_title(html.unescape(found[1])) if found else None


def redirect_to(title: str, target: str, site: str = "") -> SourceRedirect | None:
    """None for a redirect to a section, which names a part or a relative of that page, not the same thing."""
    if "#" in target or not title or max(len(title), len(target)) > LONGEST_TITLE:
        return None
    return SourceRedirect(title, target, site)


def categories_in(wikitext: str) -> tuple[str, ...]:
    names = CATEGORY_LINK.findall(without_comments(wikitext))
    return tuple(dict.fromkeys(filter(None, (normal_title(html.unescape(name)) for name in names))))


def read_article(title: str, wikitext: str) -> SourceDocument | None:
    """None for a disambiguation page. Raises UnreadablePage."""
    wikitext = without_comments(wikitext.replace("\r\n", "\n").replace("\r", "\n"))
    if title.endswith("(disambiguation)") or DISAMBIGUATION.search(wikitext):
        return None
    for section in opening_sections(wikitext):
        marked, targets = render(section, title)
        text, links, bold_names = unmarked(tidy(marked), targets)
        if LISTS_MEANINGS.match(text):
            return None
        if text:
            return within_limits(SourceDocument(title, text, "", categories_in(wikitext), links, bold_names))
    raise UnreadableDocument("it does not open with any prose")
