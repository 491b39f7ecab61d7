"""Why a sentence got its score, in plain words."""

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
    "linguistic": ("It resembles known right statements.", "It is unlike known right statements."),
}
NO_PATTERN = ("Statements like this are often right though they match no pattern.", "It matches no pattern.")


class Reason(NamedTuple):
    text: str
    weight: float  # above zero it raised the score


def main_reasons(reasons: Mapping[str, float], pattern: str) -> list[Reason]:
    """The strongest first, from a finding's `reasons` and `pattern`."""
    wording = WORDING if pattern else {**WORDING, "pattern": NO_PATTERN}
    strong = [group for group in wording if abs(reasons.get(group, 0)) >= LEAST_WEIGHT]
    strong.sort(key=lambda group: -abs(reasons[group]))
    return [
        Reason(wording[group][reasons[group] < 0].format(pattern=pattern), reasons[group])
        for group in strong[:MOST_REASONS]
    ]
