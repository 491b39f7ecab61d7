"""Chooses where the term around an anchor starts and ends."""

from typing import NamedTuple

from relations.tagger.scores import REACH, Scores
from relations.tagger.words import GLUED, Words

ARTICLES = {"a", "an", "the"}
CONNECTIVES = {"and", "or", "of", "for", "to", "in", "on", "with", "by", "that", "which", "as", "from"}
CLOSERS = {"(": ")", "[": "]", "“": "”"}
# A modifier makes a better term ("relational database"), so it is worth a little confidence.
MODIFIER_BONUS = 0.02
MODIFIERS = 3
# Any word after the anchor makes a term more like a description.
TAIL_COST = 0.02
# Cutting "open-source" or "TCP/IP" in two is a last resort.
SPLIT_COST = 0.3


class Term(NamedTuple):
    """Word indices, and the probability that these boundaries are right."""

    first: int
    anchor: int
    last: int
    fit: float


def best_term(words: Words, scores: Scores, anchor: int, role: int) -> Term:
    starts, ends = scores.starts[role, anchor].tolist(), scores.ends[role, anchor].tolist()
    first = _best_start(words, anchor, starts)
    last = _best_end(words, anchor, ends)
    fit = starts[anchor - first] * ends[last - anchor]
    return Term(_with_leading_dot(words, first), anchor, _with_closer(words, first, last), fit)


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
    modifiers, plain = 0, True
    for index in range(anchor, max(anchor - REACH, -1), -1):
        form = words.forms[index]
        plain = plain and form != "," and form.lower() not in CONNECTIVES and form.lower() not in ARTICLES
        if not form[0].isalnum() or form.lower() in ARTICLES:
            continue
        splits = words.spacing[index] == GLUED and index > 1 and words.spacing[index - 1] == GLUED
        modifiers += not splits and index < anchor
        bonus = MODIFIER_BONUS * (MODIFIERS - abs(MODIFIERS - modifiers)) if plain else 0.0
        value = fits[anchor - index] * (1 + bonus - SPLIT_COST * splits)
        if value > best_value:
            best, best_value = index, value
    return best


def _best_end(words: Words, anchor: int, fits: list[float]) -> int:
    best, best_value = anchor, -1.0
    for index in range(anchor, min(anchor + REACH, len(words))):
        if _can_end(words.forms[index]):
            value = fits[index - anchor] * (1 - TAIL_COST * (index - anchor) - SPLIT_COST * _runs_on(words, index))
            if value > best_value:
                best, best_value = index, value
    return best


def _can_end(form: str) -> bool:
    return form[0].isalnum() or form in ("+", "#")


def _runs_on(words: Words, index: int) -> bool:
    """Whether the written word goes on past this one, as "C" does in "C++" and "Node" in "Node.js"."""
    following, spacing = words.forms[index + 1 : index + 3], words.spacing[index + 1 : index + 3]
    if spacing[:1] == [GLUED] and following[0] in ("+", "#"):
        return True
    return spacing == [GLUED, GLUED] and following[0] in ("-", "/", ".", "_") and following[1][0].isalnum()


def _with_leading_dot(words: Words, first: int) -> int:
    """As in ".NET"."""
    dotted = first > 0 and words.forms[first - 1] == "." and words.spacing[first] == GLUED
    return first - 1 if dotted and words.spacing[first - 1] != GLUED else first


def _with_closer(words: Words, first: int, last: int) -> int:
    """Takes in the bracket or quotation mark that closes one opened inside the term."""
    inside, following = words.forms[first : last + 1], words.forms[last + 1 : last + 2]
    unclosed = [closer for opener, closer in CLOSERS.items() if inside.count(opener) > inside.count(closer)]
    unclosed += ['"'] * (inside.count('"') % 2)
    return last + 1 if following and following[0] in unclosed else last
