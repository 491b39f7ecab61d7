"""The prose of an HTML page, section by section. Code, badges and navigation are left out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bs4 import BeautifulSoup, NavigableString, Tag

from relations.sources.cleaning import clean_text
from relations.sources.limits import UnreadableDocument
from relations.values.documents import Section

BULLET = "• "
DEEPEST_ELEMENT = 200
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {
    *("article", "blockquote", "body", "center", "dd", "details", "div", "dl", "dt", "figure", "header", "hr", "li"),
    *("main", "ol", "p", "section", "summary", "table", "td", "th", "tr", "ul"),
}
UNREAD = {
    *("aside", "button", "footer", "form", "head", "iframe", "math", "nav", "noscript", "object", "pre", "script"),
    *("select", "style", "svg", "template", "textarea", "title", "del", "s", "strike"),
}
UNREAD_ROLES = {"banner", "complementary", "contentinfo", "navigation", "search"}
UNREAD_NAMES = re.compile(
    r"(?:^|[\s_-])(?:breadcrumbs?|footer|headerlink|menu|navbar|sidebar|toc|toctree)(?:$|[\s_-])", re.IGNORECASE
)
HIDING = re.compile(r"display: *none|visibility: *hidden|line-through", re.IGNORECASE)
ADDRESS = re.compile(r"https?://\S+")
CONTENTS = re.compile(r"(?:table of )?contents:?", re.IGNORECASE)
SHORTEST_CELL = 8  # words: a table's shorter cells are data


class Prose(NamedTuple):
    titles: list[str]  # what the document calls itself, the surest first
    sections: list[Section]  # each opens with its heading, which tells a list of features from one of requirements


class _Run(NamedTuple):
    text: str
    block: Tag
    is_link: bool


def prose_of(html: str) -> Prose:
    page = BeautifulSoup(html, "html.parser")
    main = page.find("main") or page.find(role="main") or page
    assert isinstance(main, Tag)
    sections: list[list[str]] = [[""]]
    for block, line in _lines(main):
        if block.name in HEADINGS:
            sections.append([line])
        else:
            sections[-1].append(line)
    titles = [lines[0] for lines in sections[1:2]] + [_one_line(page.title.get_text()) if page.title else ""]
    with_prose = (lines for lines in sections if len(lines) > 1 and not CONTENTS.fullmatch(lines[0]))
    return Prose(
        list(filter(None, titles)), [Section(lines[0], "\n".join(filter(None, lines))) for lines in with_prose]
    )


def _lines(main: Tag) -> Iterator[tuple[Tag, str]]:
    runs: list[_Run] = []
    for run in (*_runs(main, main, False, 0), None):
        if run:
            runs.append(run)
        elif runs:
            if line := _line(runs):
                yield runs[0].block, line
            runs = []


def _runs(element: Tag, block: Tag, is_link: bool, depth: int) -> Iterator[_Run | None]:
    """The pieces of text in order, with None wherever a block starts or ends."""
    if depth > DEEPEST_ELEMENT:
        raise UnreadableDocument(f"its elements are nested deeper than the limit of {DEEPEST_ELEMENT}")
    for child in element.children:
        if type(child) is NavigableString:
            yield _Run(child, block, is_link)
        elif not isinstance(child, Tag):
            continue
        elif child.name in ("br", "sup"):
            yield _Run(" " if child.name == "br" else _superscript(child), block, is_link)
        elif _is_unread(child):
            yield from [None] * (child.name == "pre")
        elif child.name in BLOCKS:
            yield from (None, *_runs(child, child, is_link, depth + 1), None)
        else:
            yield from _runs(child, block, is_link or child.has_attr("href"), depth + 1)


def _superscript(element: Tag) -> str:
    """A footnote's mark is dropped, and a power is kept apart from its base."""
    return f"^{element.get_text()}" if element.get_text().isdigit() and not element.find("a") else ""


def _is_unread(element: Tag) -> bool:
    names = " ".join([*element.get_attribute_list("class"), *element.get_attribute_list("id")])
    is_named_so = element.name in ("a", "div", "ul") and bool(UNREAD_NAMES.search(names)) and not element.find("h1")
    is_hidden = element.has_attr("hidden") or bool(HIDING.search(str(element.get("style", ""))))
    return element.name in UNREAD or element.get("role") in UNREAD_ROLES or is_hidden or is_named_so


def _line(runs: list[_Run]) -> str:
    block, line = runs[0].block, _one_line("".join(run.text for run in runs))
    if block.name in HEADINGS:
        return line
    if ADDRESS.fullmatch(line) or not any(letter.isalpha() for run in runs if not run.is_link for letter in run.text):
        return ""
    if block.name in ("td", "th") and len(line.split()) < SHORTEST_CELL:
        return ""
    is_item = block.name == "li" or bool(
        block.parent and block.parent.name == "li" and not block.find_previous_sibling()
    )
    if is_item and line.startswith("[ ] "):  # a task that is still to be done
        return ""
    return BULLET * is_item + line.removeprefix("[x] ").removeprefix("[X] ")


def _one_line(text: str) -> str:
    return " ".join(clean_text(text).split())
