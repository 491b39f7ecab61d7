"""What kind of thing a page is about, by all its words."""

import gzip
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from relations.core.concepts import Core
from relations.core.recognising import recogniser_of
from relations.language.inflection import singular
from relations.values.documents import qualifier_of, topic_name

WEIGHTS = Path(__file__).parent / "it-topics.json.gz"
WORD = re.compile(r"[a-z][a-z+#]+")
PREDICATE = re.compile(r" (?:is|are|was|were|refers? to) (?:an? |the )?")
PHRASE_END = re.compile(r"[(;]|\.(?!\w)| (?:that|which|who|for|by|with|in|on|to|from|of|used|\w+ed (?:by|in|at|for)) ")
LONGEST_TEXT = 1200  # characters


Wordings = list[tuple[str, float]]  # what a term is said to be, each with its weight; 1 if it is likely


class Topic(NamedTuple):
    title: str
    text: str
    categories: list[str]
    wordings: Wordings


class Model(NamedTuple):
    """A multinomial MaxEnt. `python -m training.topics` writes the shipped one."""

    labels: list[str]
    intercepts: list[float]
    weights: dict[str, list[tuple[int, float]]]  # by feature: a label's position, and the weight for it


def features(topic: Topic, core: Core) -> dict[str, float]:
    text = topic.text[:LONGEST_TEXT]
    opening, predicate = (*PREDICATE.split(text[:500], maxsplit=1), "")[:2]
    phrase = _words(PHRASE_END.split(predicate, maxsplit=1)[0])
    title = _words(topic_name(topic.title))
    groups: dict[str, tuple[Iterable[str], float]] = {
        "text": (_words(text), 3),
        "definition": (_words(predicate.partition(". ")[0]), 2),
        "phrase": (phrase, 1.5),
        "head": (phrase[-1:], 1),
        "title": ([*title, *(f"ends {word}" for word in title[-1:]), *_shape(topic.title, opening)], 1.5),
        "qualifier": (_words(qualifier_of(topic.title)), 1.5),
        "category": ([word for name in topic.categories for word in _words(name)], 1.5),
    }
    groups |= {sign: (core.closure(labels), 2) for sign, labels in _signs(topic, text.partition(". ")[0], core)}
    return {name: value for group, (words, size) in groups.items() for name, value in _scaled(group, words, size)}


def chances(topic: Topic, core: Core, model: Model | None = None) -> dict[str, float]:
    """That the topic is under each of the core's concepts that the model knows."""
    labels, intercepts, weights = model or _shipped_model()
    odds = list(intercepts)
    for name, value in features(topic, core).items():
        for at, weight in weights.get(name, ()):
            odds[at] += weight * value
    shares = [math.exp(each) for each in odds]
    total, found = sum(shares), defaultdict[str, float](float)
    for label, share in zip(labels, shares, strict=True):
        for above in core.closure([label]) if label in core.concepts else ():
            found[above] += share / total
    return found


def _signs(topic: Topic, definition: str, core: Core) -> Iterator[tuple[str, Iterable[str]]]:
    """The concepts that the core sees in the page. None of these is to be trusted alone."""
    recogniser, likely = recogniser_of(core), [wording for wording, weight in topic.wordings if weight == 1]
    yield "said", (label for wording in likely for label in recogniser.classes_of(wording))
    yield "perhaps said", (label for wording, _ in topic.wordings for label in recogniser.classes_of(wording))
    yield "hinted", (label for wording in likely for each in recogniser.hinted_by(wording) for label in each)
    yield "original", (label for wording in likely for label in recogniser.kind_of_original(wording, definition))
    yield "filed", (label for name in topic.categories for label in recogniser.classes_of(name))
    yield "named", recogniser.classes_of(topic.title)
    yield "modified", recogniser.modified_in(definition)
    words = WORD.findall(definition.lower())[:40]
    ends = (at + 1 for at, word in enumerate(words) if at and singular(word) in recogniser.last_words)
    phrases = (" ".join(words[max(end - 3, 0) : end]) for end in ends)
    yield "mentioned", (label for phrase in phrases for label in recogniser.classes_of(phrase))


@cache
def _shipped_model() -> Model:
    return Model(*json.loads(gzip.decompress(WEIGHTS.read_bytes())))


def _words(text: str) -> list[str]:
    return [singular(word) for word in WORD.findall(text.lower())]


def _shape(title: str, opening: str) -> Iterator[str]:
    yield f"opens {first}" if (first := opening.partition(" ")[0]) in ("A", "An", "The", "In") else "opens named"
    yield f"named {topic_name(title)[1:] != topic_name(title)[1:].lower()} {' ' in topic_name(title)}"
    if re.search(r"\(born |\d{4} ?[–-]", opening):
        yield "dates"


def _scaled(group: str, words: Iterable[str], size: float) -> Iterator[tuple[str, float]]:
    """A long page must not outweigh a short one."""
    distinct = sorted(set(words))
    return ((f"{group} {word}", size / math.sqrt(len(distinct))) for word in distinct)
