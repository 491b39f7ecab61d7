"""A text's scores as a kilobyte or two, so that they can be kept and the network need not run again."""

import zlib

import numpy as np

from relations.proposers.tagger.scores import OBJECT_ROLE, REACH, ROLES, THING, TOPIC, Arc, Scores
from relations.values.vocabulary import RELATIONS

LEVELS = 255
INDEX, BELIEF = "<i4", "<f2"


def pack(scores: Scores) -> bytes:
    links = [(link.subject, RELATIONS.index(link.relation), link.object) for link in scores.links]
    anchors = _anchors(scores.links)
    parts = (
        np.array([len(links), len(scores.aliases)], INDEX),
        np.array(links, INDEX).T,
        np.array(list(scores.links.values()), BELIEF),
        scores.aliases.astype(np.uint8),
        np.rint(np.stack([scores.starts[anchors], scores.ends[anchors]]) * LEVELS).astype(np.uint8),
    )
    return zlib.compress(b"".join(part.tobytes() for part in parts), 1)


def unpack(packed: bytes) -> Scores:
    content = zlib.decompress(packed)
    count, words = np.frombuffer(content, INDEX, 2).tolist()
    rows = np.frombuffer(content, INDEX, 3 * count, 8).reshape(3, count).T.tolist()
    beliefs = np.frombuffer(content, BELIEF, count, 8 + 12 * count).tolist()
    aliases, levels = np.split(np.frombuffer(content, np.uint8, offset=8 + 14 * count), [words])
    links = {Arc(s, RELATIONS[relation], o): belief for (s, relation, o), belief in zip(rows, beliefs, strict=True)}
    starts, ends = np.zeros((2, len(ROLES), words, REACH), np.float32)
    anchors = _anchors(links)
    starts[anchors], ends[anchors] = levels.reshape(2, len(anchors[0]), REACH) / LEVELS
    return Scores(links, starts, ends, aliases.astype(np.float32))


def _anchors(links: dict[Arc, float]) -> tuple[list[int], list[int]]:
    """The roles and words that some link touches. Boundaries are kept for these alone."""
    ends = {end for link in links for end in ((THING, link.subject), (OBJECT_ROLE[link.relation], link.object))}
    touched = sorted(end for end in ends if end[1] != TOPIC)
    return [role for role, _ in touched], [word for _, word in touched]
