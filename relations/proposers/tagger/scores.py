"""What the network believes about a whole text, gathered from its windows.

A term is represented by one word, its anchor: the last word of its core.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from relations.proposers.tagger.windows import Window
from relations.values.vocabulary import RELATIONS

Floats = NDArray[np.float32]

TOPIC = -1
WIDTH = 384
# A term starts and ends fewer than this many words from its anchor.
REACH = 16
# Boundaries depend on the role: "[compressing files]" is a purpose, "compressing [files]" a thing.
THING, CLASS, PURPOSE, FEATURE = ROLES = range(4)
OBJECT_ROLE = {"isa": CLASS, "usedFor": PURPOSE, "produces": THING, "provides": FEATURE}
# Weaker links are dropped, which keeps memory linear in the text's length.
LEAST_LOGIT = -7.0
# A missed alias only keeps its own name, but a false one makes wrong facts about the topic.
ALIAS_LOGIT = 2.0


class Arc(NamedTuple):
    """A claim between two anchors, each a word's index or TOPIC."""

    subject: int
    relation: str
    object: int


class Outputs(NamedTuple):
    """The network's logits for one window, and the states that they come from. Node 0 is the topic."""

    links: Floats  # relation, subject node, object node
    starts: Floats  # role, anchor node, words back
    ends: Floats  # role, anchor node, words on
    aliases: Floats  # node
    states: Floats  # node, WIDTH


@dataclass(frozen=True)
class Scores:
    """Probabilities, laid out as in Outputs but indexed by word."""

    links: dict[Arc, float]
    starts: Floats
    ends: Floats
    aliases: Floats  # 1 for a word in a name of the topic, else 0


def gather(outputs: Iterable[tuple[Window, Outputs]], length: int) -> tuple[Scores, Floats]:
    """Also gives each word's state."""
    states = np.zeros((length, WIDTH), np.float32)
    edges = np.zeros((len(ROLES), length, REACH), np.float32)
    scores = Scores({}, edges, edges.copy(), np.zeros(length, np.float32))
    for window, logits in outputs:
        fresh, nodes = slice(window.fresh, window.stop), slice(window.fresh - window.start + 1, None)
        scores.starts[:, fresh] = _sigmoid(logits.starts[:, nodes])
        scores.ends[:, fresh] = _sigmoid(logits.ends[:, nodes])
        scores.aliases[fresh] = logits.aliases[nodes] > ALIAS_LOGIT
        scores.links.update(_fresh_links(window, logits.links))
        states[fresh] = logits.states[nodes]
    return scores, states


def _fresh_links(window: Window, table: Floats) -> Iterable[tuple[Arc, float]]:
    cells = np.unravel_index(np.flatnonzero(table > LEAST_LOGIT), table.shape)
    words = [TOPIC, *range(window.start, window.stop)]
    beliefs = _sigmoid(table[cells]).tolist()
    for relation, row, column, probability in zip(*(axis.tolist() for axis in cells), beliefs, strict=True):
        if row != column and max(words[row], words[column]) >= window.fresh:
            yield Arc(words[row], RELATIONS[relation], words[column]), probability


def _sigmoid(logits: Floats) -> Floats:
    return (np.tanh(logits / 2) + 1) / 2
