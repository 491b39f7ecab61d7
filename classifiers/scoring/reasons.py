"""Why a sentence or a triple got its score, in plain words."""

from collections.abc import Mapping
from typing import NamedTuple

MOST_REASONS = 4
LEAST_WEIGHT = 0.15  # in log-odds

# For each feature group: what it means when it raises the score, and when it lowers it.
WORDING = {
    "tagger": (
        "The tagger is confident that the sentence says this.",
        "The tagger doubts that the sentence says this.",
    ),
    "boundaries": ("Both terms look complete.", "A term may start or end at the wrong word."),
    "voting": ("The proposers agree, or have no rival reading.", "It lacks a second proposer, or has a rival reading."),
    "pattern": ("It matches the pattern “{pattern}”, which is often right.", "The pattern “{pattern}” is often wrong."),
    "word": (
        "Terms like these are often right in this relation.",
        "Terms like these are often wrong in this relation.",
    ),
    "context": ("The words around the terms usually state it.", "The words around the terms seldom state it."),
    "pos": ("The terms' parts of speech suit the relation.", "The terms' parts of speech are unusual here."),
    "syntax": ("The terms' roles in the sentence suit the relation.", "The terms' roles in the sentence are unusual."),
    "dependency": ("The grammar links the terms in a usual way.", "The grammar links the terms in an unusual way."),
    "wordnet": ("WordNet finds the words suited to the relation.", "WordNet finds the words unsuited to the relation."),
    "closeness": ("The second term closely follows a pattern's words.", "It matches its pattern only loosely."),
    "linguistic": ("It resembles known right statements.", "It is unlike known right statements."),
}
BELIEF_WORDING = {
    "witnesses": ("Several pages say so, or few name its subject.", "Few of the pages that name its subject say so."),
    "own page": ("A term's own page says so.", "Its subject's own page does not say so."),
    "kinds": ("The kinds of both terms suit the relation.", "The kinds of the terms do not suit the relation."),
    "rivals": ("Its subject's other parents agree.", "Its subject's other parents do not bear it out."),
    "wording": ("Facts worded like this are usually worth having.", "Facts worded like this are often empty or wrong."),
}
NO_PATTERN = ("Statements like this are often right though they match no pattern.", "It matches no pattern.")


class Reason(NamedTuple):
    text: str
    weight: float  # above zero it raised the score


def main_reasons(reasons: Mapping[str, float], pattern: str) -> list[Reason]:
    """The strongest first, from a finding's `reasons` and `pattern`."""
    found = _strongest(reasons, WORDING if pattern else {**WORDING, "pattern": NO_PATTERN})
    return [Reason(text.format(pattern=pattern), weight) for text, weight in found]


def main_beliefs(reasons: Mapping[str, float]) -> list[Reason]:
    """The same for a triple, by the rest of the collection."""
    return _strongest(reasons, BELIEF_WORDING)


def _strongest(reasons: Mapping[str, float], wording: Mapping[str, tuple[str, str]]) -> list[Reason]:
    strong = [group for group in wording if abs(reasons.get(group, 0)) >= LEAST_WEIGHT]
    strong.sort(key=lambda group: -abs(reasons[group]))
    return [Reason(wording[group][reasons[group] < 0], reasons[group]) for group in strong[:MOST_REASONS]]
