"""Turns marked text into clean paragraphs, and then the marks into offsets."""

import re
from collections.abc import Iterator

from relations.language.sentences import split_sentences
from relations.sources.mediawiki.wikitext.marks import BOLD, FIRST_LINK, HOLE, LINK_END, LINK_START, UNKNOWN
from relations.values.documents import Link

LIST_MARKS = "*#:;"
MARK = re.compile(f"{LINK_START}|[{BOLD}{LINK_END}\n]")
# A template that opens a line or follows a full stop is a banner, a box or a note, not a word.
OUTSIDE_SENTENCES = re.compile(
    rf"""(?:^|(?<=[.!?])|(?<=[.!?]["”)]))(?: *{UNKNOWN})+(?! *[a-z])"""
    # So is one at the end of a word, but not inside one, or after the "C" of "C#".
    rf"|(?:(?<=[^\W\d]{{3}})|(?<=[,;:{LINK_END}{BOLD}])){UNKNOWN}++(?![\w{BOLD}]|{LINK_START})"
    # One that follows the bold name says how to pronounce it.
    rf"|(?<=\S{BOLD})(?: {UNKNOWN})+(?=,| \(| (?:is|are|was|or) )",
    re.MULTILINE,
)
# Switches such as __TOC__, and the braces of an infobox that was closed twice.
STRAY_MARKUP = re.compile(rf"__[A-Z]+__|^[ {UNKNOWN}]*\}}+", re.MULTILINE)
ASIDE = re.compile(r" ?\(((?:[^()]|\([^()]*\))*+)\)")
STOP = re.compile(rf"""[.!?:]["'”’)\]{BOLD}{LINK_END}]*(?: |$)""")
REST_OF_WORD = re.compile(r"(?!e?s\b)[a-z]")
LEFTOVER_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]")
SPACE_BEFORE_STOP = re.compile(r" (?=[,;.](?: |$))")
LONGEST_ASIDE = 1000  # characters
LONGEST_FRAGMENT = 6  # words


def tidy(marked: str) -> str:
    """One paragraph a line. A sentence that has lost words is left out: it could state something false."""
    marked = re.sub(r"[^\S\n]+", " ", STRAY_MARKUP.sub("", marked))
    paragraphs = (_tidy_paragraph(each) for each in _paragraphs(OUTSIDE_SENTENCES.sub("", marked)))
    return "\n".join(filter(None, paragraphs))


def _paragraphs(marked: str) -> Iterator[str]:
    """Single line breaks join lines. A list item is kept only if it is a sentence; indented notes never are."""
    lines: list[str] = []
    for line in [*marked.split("\n"), ""]:
        if line.strip() and line[0] not in LIST_MARKS and not line.lstrip().startswith("|"):
            lines.append(line + BOLD * (line.count(BOLD) % 2))  # bold ends with its line
            continue
        yield " ".join(lines)
        lines = []
        if line.startswith(("*", "#")) and line.rstrip().endswith("."):
            yield line.lstrip(LIST_MARKS)


def _tidy_paragraph(paragraph: str) -> str:
    paragraph = " ".join(ASIDE.sub(_tidy_aside, paragraph).replace(UNKNOWN, HOLE).split())
    paragraph = SPACE_BEFORE_STOP.sub("", paragraph)
    if HOLE in paragraph or LEFTOVER_MARKUP.search(paragraph):
        sentences = split_sentences(paragraph)
        paragraph = " ".join(each for each in sentences if HOLE not in each and not LEFTOVER_MARKUP.search(each))
    is_prose = STOP.search(paragraph) or paragraph.count(" ") >= LONGEST_FRAGMENT or f"{BOLD} is " in paragraph
    return paragraph if is_prose and any(map(str.isalpha, paragraph)) else ""


def _tidy_aside(aside: re.Match[str]) -> str:
    """Brackets hold pronunciations and foreign names. Only the parts that are whole are kept."""
    if aside[0] == "()" or len(aside[0]) > LONGEST_ASIDE:  # the first as in "main()"
        return aside[0]
    parts = re.split(r"(?<=[;,]) (?![^(]*\))", aside[1])
    whole = [part for part in parts if UNKNOWN not in part and HOLE not in part and part.strip(" ;,")]
    kept = " ".join(whole).strip(" ;,")
    return f"{aside[0].partition('(')[0]}({kept})" if kept else ""


def unmarked(marked: str, targets: list[str]) -> tuple[str, tuple[Link, ...], tuple[str, ...]]:
    """The plain text, its links, and the names in bold in its first paragraph."""
    text, done, in_first_paragraph = "", 0, True
    links: list[Link] = []
    names: list[str] = []
    link: tuple[int, str] | None = None
    bold: int | None = None
    for mark in MARK.finditer(marked + "\n"):
        words = marked[done : mark.start()]
        text += words.lstrip(" ") if text[-1:] in ("", " ", "\n") else words
        done = mark.end()
        if mark[0] == "\n":
            in_first_paragraph = not text
            text, link, bold = text.rstrip() + "\n" if text else "", None, None
        elif mark[0] == BOLD:
            # Parts of words are in bold to spell out an acronym.
            if bold is not None and in_first_paragraph and not REST_OF_WORD.match(marked, done):
                names += [] if text[bold - 1 : bold].isalpha() else _names_in(text[bold:])
            bold = len(text) if bold is None else None
        elif mark[0] != LINK_END:
            link = len(text), targets[ord(mark[0]) - FIRST_LINK]
        elif link:
            label = text[link[0] :]
            start = len(text) - len(label.lstrip())
            links += [Link(start, start + len(label.strip()), link[1])] if label.strip() else []
            link = None
    return text.rstrip(), tuple(links), tuple(dict.fromkeys(names))


def _names_in(bold: str) -> list[str]:
    """Two in "Domain Name System (DNS)"."""
    names = (name.strip(' ,;:"“”') for name in re.split(r" \(([^()]+)\)\W*$", bold))
    return [name for name in names if any(map(str.isalpha, name))]
