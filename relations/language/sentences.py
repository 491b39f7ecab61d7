"""Where sentences end. The uses differ only in how sure they need to be."""

import re
from collections.abc import Iterator
from itertools import pairwise

END = r"""(?P<stop>[.!?…])(?P<closers>["'”’)\]]*+)"""
END_JUST_BEFORE = re.compile(rf"{END}\s*$")
BREAK = re.compile(rf"{END}(?P<gap>\s+)|\n\s*")
LAST_WORD = re.compile(r"([^\W_]*)\s*$")
PARAGRAPH = re.compile(r"\S[^\n]*")
LONGEST_PARAGRAPH = 6000  # characters
ABBREVIATIONS = {"inc", "ltd", "co", "corp", "dr", "mr", "mrs", "ms", "st", "jr", "vs", "no", "prof"}


def may_open(text: str, offset: int) -> bool:
    """Whether a sentence could start here. A parser then decides."""
    return bool(END_JUST_BEFORE.search(text, max(offset - 5, 0), offset))


def possible_openings(text: str) -> list[int]:
    """After every stop and line break."""
    return [found.end() for found in BREAK.finditer(text)]


def likely_openings(text: str) -> list[int]:
    """Not after an initial or an abbreviation. The tagger was trained on these, so a change here moves scores."""
    return [found.end() for found in BREAK.finditer(text) if _is_likely(found)]


def split_sentences(text: str) -> list[str]:
    """Only where the next word agrees too, as it does not in "Yahoo! is a portal"."""
    sure = (at for at in likely_openings(text) if text[at - 1] == "\n" or not _continues(text[at : at + 1]))
    return [text[start:end].strip() for start, end in pairwise([0, *sure, len(text)]) if start < end]


def paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each with its offset. A very long one comes in pieces, as a parser's memory grows with what it holds at once."""
    for found in PARAGRAPH.finditer(text):
        start = found.start()
        while found.end() - start > LONGEST_PARAGRAPH:
            piece = text[start : start + LONGEST_PARAGRAPH]
            length = (likely_openings(piece) or possible_openings(piece) or [len(piece)])[-1]
            yield start, piece[:length]
            start += length
        yield start, text[start : found.end()]


def _is_likely(found: re.Match[str]) -> bool:
    text, start = found.string, found.start()
    if "\n" in found[0]:
        return True
    if found["closers"]:
        closes = found["stop"] == "." and found["closers"] in ('"', "”", ")")
        return closes and text[found.end() : found.end() + 1].isupper()
    word = LAST_WORD.findall(text, max(start - 8, 0), start)[0]
    is_initial = len(word) == 1 and word.isalpha()
    return found["stop"] != "…" and not is_initial and word.lower() not in ABBREVIATIONS


def _continues(character: str) -> bool:
    return character.islower() or character.isdigit() or character in ("(", ",")
