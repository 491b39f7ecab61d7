"""From an article's wikitext to clean prose, with link targets, bold names, fields and categories."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from relations.sources.limits import LONGEST_TITLE, UnreadableDocument, checked, within_limits
from relations.sources.mediawiki.titles import normal_title
from relations.sources.mediawiki.wikitext.infoboxes import short_description, split_infobox
from relations.sources.mediawiki.wikitext.marks import HOLE, UNKNOWN
from relations.sources.mediawiki.wikitext.markup import render, with_literals_escaped, without_comments
from relations.sources.mediawiki.wikitext.prose import tidy, unmarked
from relations.sources.plain import without_appendices
from relations.values.documents import Link, Section, SourceDocument, SourceRedirect

REDIRECT = re.compile(r"\s*#redirect\s*(?::\s*)?\[\[:?([^\[\]|]+)", re.IGNORECASE)
CATEGORY_LINK = re.compile(r"\[\[ ?category ?:([^\[\]{}|\n]+)[|\]]", re.IGNORECASE)
DISAMBIGUATION = re.compile(
    r"\{\{\s*(?:(?!italic|no |not |r )(?:[\w-]{1,20} ){0,3}disambiguation(?: cleanup)?"
    r"|disambig|disamb|dab|hndis|geodis|numberdis"
    r"|set index(?: article)?|sia|surname|given name)\s*[|}]|__DISAMBIG__",
    re.IGNORECASE,
)
HEADING = re.compile(r"^(=++)([^\n]*)=[ \t]*$", re.MULTILINE)
NO_MARKS = dict.fromkeys(map(ord, HOLE + UNKNOWN))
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
    names = CATEGORY_LINK.findall(with_literals_escaped(without_comments(wikitext)))
    return tuple(dict.fromkeys(filter(None, (normal_title(html.unescape(name)) for name in names))))


def read_article(title: str, wikitext: str, whole: bool = False) -> SourceDocument | None:
    """None for a disambiguation page. Raises UnreadableDocument."""
    wikitext = with_literals_escaped(without_comments(wikitext.replace("\r\n", "\n").replace("\r", "\n")))
    if title.endswith("(disambiguation)") or DISAMBIGUATION.search(wikitext):
        return None
    opening, *rest = HEADING.split(wikitext, maxsplit=0 if whole else 2)
    fields, opening = split_infobox(opening)
    text, links, bold_names = _prose(opening, title)
    if not text and rest:  # some articles put a heading above their lead
        (text, links, bold_names), rest = _prose(rest[2], title), rest[3:]
    if LISTS_MEANINGS.match(text):
        return None
    if not text:
        raise UnreadableDocument("it does not open with any prose")
    lead = SourceDocument(title, text, "", categories_in(wikitext), links, bold_names)
    sections = tuple(_sections(rest, title)) if whole else ()
    return within_limits(replace(lead, fields=short_description(wikitext) + fields, sections=sections, whole=whole))


def _prose(wikitext: str, title: str) -> tuple[str, tuple[Link, ...], tuple[str, ...]]:
    marked, targets = render(wikitext, title)
    return unmarked(tidy(marked), targets)


def _sections(parts: list[str], title: str) -> Iterator[Section]:
    """One broken section does not cost the article its others."""
    headings = (heading.strip(" =\t") for heading in parts[1::3])
    for heading, wikitext, _ in without_appendices(zip(map(len, parts[::3]), headings, parts[2::3], strict=True)):
        with suppress(UnreadableDocument):
            text, links, _ = _prose(wikitext, title)
            words = unmarked(*render(heading[:LONGEST_TITLE], title))[0].translate(NO_MARKS)
            yield from [checked(Section(" ".join(words.split()), text, links))] if text else []
