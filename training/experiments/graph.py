"""The second paper's community graph, in which two terms are joined when they share a sentence."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy import sparse

# Only a term's strongest neighbours form its community, so "software" costs no more than any other term.
MOST_NEIGHBOURS = 30
POWER_ITERATIONS = 100


class CommunityGraph:
    def __init__(self, sentences: Iterable[Collection[str]]) -> None:
        self._numbers: dict[str, int] = {}
        rows = [[self._number(term) for term in sorted(set(terms))[:MOST_NEIGHBOURS]] for terms in sentences]
        # The last node stands for every term that the graph has not met.
        size = len(self._numbers) + 1
        incidence = _indicator(rows, size)
        shared = sparse.csr_array(incidence.T @ incidence)
        shared.setdiag(0)
        shared.eliminate_zeros()
        self._degrees = np.diff(shared.indptr)
        self._centrality = _eigenvector_centrality(shared.sign())
        self._neighbours = _indicator([_strongest(shared, node) for node in range(size)], size)

    def features(self, pairs: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        size = len(self._degrees)
        subjects, objects = ([self._numbers.get(pair[side], size - 1) for pair in pairs] for side in (0, 1))
        communities = self._neighbours + sparse.eye_array(size, format="csr")
        first, second = communities[subjects], communities[objects]
        merged = (first + second).sign()
        members = merged.sum(axis=1)
        columns = {
            "density": (merged @ self._neighbours).multiply(merged).sum(axis=1)
            / np.maximum(members * (members - 1), 1),
            "similarity": first.multiply(second).sum(axis=1) / np.sqrt(first.sum(axis=1) * second.sum(axis=1)),
            "centrality gap": np.abs(self._centrality[subjects] - self._centrality[objects]),
            "mutual information": self._entropy(first) + self._entropy(second) - self._entropy(merged),
        }
        return [dict(zip(columns, row, strict=True)) for row in np.column_stack(list(columns.values())).tolist()]

    def _number(self, term: str) -> int:
        return self._numbers.setdefault(term, len(self._numbers))

    def _entropy(self, communities: sparse.csr_array) -> np.ndarray:
        """In bits, with each member as likely as its share of the community's edges."""
        degrees = np.maximum(self._degrees, 1)
        total = communities @ degrees
        return np.log2(total) - communities @ (degrees * np.log2(degrees)) / total


def _indicator(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    columns = np.array([column for row in rows for column in row], dtype=np.int64)
    bounds = np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, bounds), shape=(len(rows), width))


def _strongest(shared: sparse.csr_array, node: int) -> list[int]:
    row = slice(shared.indptr[node], shared.indptr[node + 1])
    order = np.lexsort((shared.indices[row], -shared.data[row]))
    return shared.indices[row][order[:MOST_NEIGHBOURS]].tolist()


def _eigenvector_centrality(adjacency: sparse.csr_array) -> np.ndarray:
    """Scaled so that the most central term has 1. Adding the vector itself keeps a bipartite graph from oscillating."""
    vector = np.ones(adjacency.shape[0])
    for _ in range(POWER_ITERATIONS):
        vector = adjacency @ vector + vector
        vector /= vector.max()
    return vector
