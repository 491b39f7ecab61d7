"""Chooses where the term around an anchor starts and ends."""

from typing import NamedTuple

from relations.language.lexicon import ARTICLES
from relations.proposers.tagger.scores import REACH, Scores
from relations.proposers.tagger.words import GLUED, Words

CONNECTIVES = {"and", "or", "of", "for", "to", "in", "on", "with", "by", "that", "which", "as", "from"}
CLOSERS = {"(": ")", "[": "]", "“": "”"}
# A modifier makes a better term ("relational database"), so it is worth a little confidence.
MODIFIER_BONUS = 0.02
MODIFIERS = 3
# Any word after the anchor makes a term more like a description.
TAIL_COST = 0.02
# Cutting "open-source" or "TCP/IP" in two, or starting inside brackets, is a last resort.
SPLIT_COST = 0.3


class Extent(NamedTuple):
    """Word indices, and the probability that these boundaries are right."""

    first: int
    anchor: int
    last: int
    fit: float


def best_term(words: Words, scores: Scores, anchor: int, role: int) -> Extent:
    starts, ends = scores.starts[role, anchor].tolist(), scores.ends[role, anchor].tolist()
    first = _best_start(words, anchor, starts)
    last = _best_end(words, anchor, ends)
    fit = starts[anchor - first] * ends[last - anchor]
    return Extent(_with_opener(words, first, last), anchor, _with_closer(words, first, last), fit)


def fit_of(words: Words, scores: Scores, indices: range, anchor: int, role: int) -> float:
    """The probability that exactly these words make a right term. An article or marks around them do no harm."""
    first, last = indices[0], indices[-1]
    while first < anchor and (words.forms[first].lower() in ARTICLES or not words.forms[first][0].isalnum()):
        first += 1
    while last > anchor and not _can_end(words.forms[last]):
        last -= 1
    if max(anchor - first, last - anchor) >= REACH:
        return 0.0
    return float(scores.starts[role, anchor, anchor - first] * scores.ends[role, anchor, last - anchor])


def _best_start(words: Words, anchor: int, fits: list[float]) -> int:
    best, best_value = anchor, -1.0
    modifiers, plain, depth = 0, True, 0
    for index in range(anchor, max(anchor - _reach(fits), -1), -1):
        form = words.forms[index]
        plain = plain and form != "," and form.lower() not in CONNECTIVES and form.lower() not in ARTICLES
        depth += _closes(words, index) - _opens(words, index)
        plain = plain and depth == 0
        if not form[0].isalnum() or form.lower() in ARTICLES:
            continue
        splits = depth > 0 or (words.spacing[index] == GLUED and index > 1 and words.spacing[index - 1] == GLUED)
        modifiers += not splits and index < anchor
        bonus = MODIFIER_BONUS * (MODIFIERS - abs(MODIFIERS - modifiers)) if plain else 0.0
        value = fits[anchor - index] * (1 + bonus - SPLIT_COST * splits)
        if value > best_value:
            best, best_value = index, value
    return best


def _best_end(words: Words, anchor: int, fits: list[float]) -> int:
    best, best_value = anchor, -1.0
    for index in range(anchor, min(anchor + _reach(fits), len(words))):
        if _can_end(words.forms[index]):
            value = fits[index - anchor] * (1 - TAIL_COST * (index - anchor) - SPLIT_COST * _runs_on(words, index))
            if value > best_value:
                best, best_value = index, value
    return best


def _reach(fits: list[float]) -> int:
    """How many words are worth trying: no bonus makes up for half the best fit."""
    least, reach = max(fits) / 2, len(fits)
    while fits[reach - 1] < least:
        reach -= 1
    return reach


def _opens(words: Words, index: int) -> bool:
    return words.forms[index] in CLOSERS or (words.forms[index] == '"' and words.spacing[index] != GLUED)


def _closes(words: Words, index: int) -> bool:
    return words.forms[index] in CLOSERS.values() or (words.forms[index] == '"' and words.spacing[index] == GLUED)


def _can_end(form: str) -> bool:
    return form[0].isalnum() or form in ("+", "#")


def _runs_on(words: Words, index: int) -> bool:
    """Whether the written word goes on past this one, as "C" does in "C++" and "Node" in "Node.js"."""
    following, spacing = words.forms[index + 1 : index + 3], words.spacing[index + 1 : index + 3]
    if spacing[:1] == [GLUED] and following[0] in ("+", "#"):
        return True
    return spacing == [GLUED, GLUED] and following[0] in ("-", "/", ".", "_") and following[1][0].isalnum()


def _with_opener(words: Words, first: int, last: int) -> int:
    """Takes in the dot of ".NET", or the mark that opens a bracket or quotation closed inside the term."""
    if first == 0 or words.spacing[first] != GLUED:
        return first
    dotted = words.forms[first - 1] == "." and words.spacing[first - 1] != GLUED
    return first - 1 if dotted or (_opens(words, first - 1) and _unclosed(words, first, last) < 0) else first


def _with_closer(words: Words, first: int, last: int) -> int:
    closes = last + 1 < len(words) and _closes(words, last + 1)
    return last + 1 if closes and _unclosed(words, first, last) > 0 else last


def _unclosed(words: Words, first: int, last: int) -> int:
    return sum(_opens(words, index) - _closes(words, index) for index in range(first, last + 1))
