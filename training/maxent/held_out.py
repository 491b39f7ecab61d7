"""The fold taggers' scores on the gold pages that each left out.

They are stored, without any text, so that the MaxEnt can be rebuilt and measured without training a tagger.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from relations.proposers.tagger.scores import OBJECT_ROLE, REACH, ROLES, THING, TOPIC, Arc, Scores
from relations.values.vocabulary import RELATIONS

STORE = Path(__file__).parent / "held_out.npz"
LEVELS = 255


def save_scores(pages: Sequence[Scores], path: Path = STORE) -> None:
    links = [(link.subject, RELATIONS.index(link.relation), link.object) for page in pages for link in page.links]
    edges = [np.stack([page.starts, page.ends], axis=2)[_anchors(page.links)] for page in pages]
    np.savez_compressed(
        path,
        sizes=np.array([(len(page.links), len(page.aliases)) for page in pages]),
        links=np.array(links, np.int16).T.copy(),
        beliefs=np.array([belief for page in pages for belief in page.links.values()], np.float16),
        aliases=np.concatenate([page.aliases > 0.5 for page in pages]),
        edges=np.rint(np.concatenate(edges) * LEVELS).astype(np.uint8),
    )


def load_scores(path: Path = STORE) -> list[Scores]:
    stored = dict(np.load(path))
    link_bounds, word_bounds = stored["sizes"].cumsum(axis=0)[:-1].T
    pages, edges_used = [], 0
    for rows, beliefs, aliases in zip(
        np.split(stored["links"].T, link_bounds),
        np.split(stored["beliefs"], link_bounds),
        np.split(stored["aliases"], word_bounds),
        strict=True,
    ):
        keys = (Arc(subject, RELATIONS[relation], object) for subject, relation, object in rows.tolist())
        links = dict(zip(keys, beliefs.tolist(), strict=True))
        anchors = _anchors(links)
        edges = np.zeros((len(ROLES), len(aliases), 2, REACH), np.float32)
        edges[anchors] = stored["edges"][edges_used : edges_used + len(anchors[0])] / LEVELS
        edges_used += len(anchors[0])
        pages.append(Scores(links, edges[:, :, 0], edges[:, :, 1], aliases.astype(np.float32)))
    return pages


def _anchors(links: dict[Arc, float]) -> tuple[list[int], list[int]]:
    """The roles and words that some link touches. Boundaries are kept for these alone."""
    ends = {end for link in links for end in ((THING, link.subject), (OBJECT_ROLE[link.relation], link.object))}
    touched = sorted(end for end in ends if end[1] != TOPIC)
    return [role for role, _ in touched], [word for _, word in touched]
