"""Distances in WordNet 3.0, from a compact table: NLTK's reader takes seconds and 300 MB to start."""

import gzip
import json
import math
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

TABLE = Path(__file__).parent / "table.json.gz"


@cache
def _table() -> tuple[dict[str, str], list[str]]:
    """Lists of synset numbers stay strings until asked for, which loads several times faster."""
    table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return table["senses"], table["hypernyms"]


def senses(lemma: str) -> list[int]:
    """Nouns, then verbs, adjectives and adverbs, each from the commonest down."""
    return [int(number) for number in _table()[0].get(lemma.replace(" ", "_"), "").split()]


def heights_above(synsets: Collection[int]) -> dict[int, int]:
    """The fewest hypernym links from any of the synsets to each one at or above them."""
    heights = dict.fromkeys(synsets, 0)
    frontier = list(synsets)
    for synset in frontier:
        for parent in map(int, _table()[1][synset].split()):
            if parent not in heights:
                heights[parent] = heights[synset] + 1
                frontier.append(parent)
    return heights


@lru_cache(maxsize=8192)
def _ancestors(lemma: str) -> dict[int, int]:
    return heights_above(senses(lemma))


def distance(first: str, second: str) -> float:
    """The first paper's dis: 1 within a synset, one more for each hypernym link, infinite with no path."""
    if first == second:
        return 1
    up, down = _ancestors(first), _ancestors(second)
    return 1 + min((up[synset] + down[synset] for synset in up.keys() & down.keys()), default=math.inf)


def is_kind_of(lemma: str, kind: str) -> bool:
    ancestors = _ancestors(lemma)
    return any(ancestors.get(synset) for synset in senses(kind))


@lru_cache(maxsize=8192)
def broad_classes(lemma: str) -> tuple[int, ...]:
    """Two synsets near the top above the commonest sense, such as "artifact" and "instrumentality"."""
    return tuple(reversed(heights_above(senses(lemma)[:1])))[3:6:2]


def pattern_similarities(main_words: Collection[str]) -> dict[str, float]:
    """The first paper's PATSim: how close each main word of a relation's patterns is to all of them."""
    scores = {word: sum(1 / distance(word, other) for other in sorted(main_words)) for word in main_words}
    return {word: score / max(scores.values()) for word, score in scores.items()}
