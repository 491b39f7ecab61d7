"""The sections of an article that is given as plain text, with `== Headings ==`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from relations.values.documents import Section, SourceDocument

HEADING = re.compile(r"^(={2,6}) *([^=\n].*?) *\1 *$", re.MULTILINE)
APPENDIX = re.compile(
    r"see also|references?|(?:foot|end)?notes?(?: and references)?|citations|sources|bibliography|further reading"
    r"|external links?|works cited|(?:selected )?publications|gallery",
    re.IGNORECASE,
)


def sections_of(text: str) -> list[Section]:
    """The lead, which has no heading and may be empty, and then each section that holds prose."""
    lead, *parts = HEADING.split(text)
    levels = map(len, parts[::3])
    return [Section("", lead.strip()), *without_appendices(zip(levels, parts[1::3], parts[2::3], strict=True))]


def in_sections(document: SourceDocument) -> SourceDocument:
    lead, *sections = sections_of(document.text)
    if not lead.text and sections:
        lead, *sections = sections
    return replace(document, text=lead.text, sections=tuple(sections))


def without_appendices(sections: Iterable[tuple[int, str, str]]) -> Iterator[Section]:
    """Each is a heading's level, the heading, and the text. An appendix takes its subsections with it."""
    appendix = None
    for level, heading, text in sections:
        if appendix is None or level <= appendix:
            appendix = level if APPENDIX.fullmatch(heading) else None
        if appendix is None and text.strip():
            yield Section(heading, text.strip())
