"""Precision and recall as the gold's scorer counts them, with intervals from resampling whole pages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
GRID = np.round(np.arange(0.995, 0, -0.005), 3)
FOUND, WRONG, DEBATABLE = range(3)


class Labelled(Protocol):
    page: str
    relation: str
    label: int | None
    hits: list[tuple[str, int]]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.2f}-{self.high:.2f})"


@dataclass(frozen=True)
class Tally:
    """For each page and each threshold of GRID, the facts found and the wrong and debatable rows at or above it."""

    counts: NDArray[np.float64]  # kind, page, threshold
    required: NDArray[np.float64]  # the gold's facts on each page

    @classmethod
    def of(cls, rows: Sequence[Labelled], scores: Iterable[float], required: Mapping[str, int]) -> "Tally":
        numbers = {page: number for number, page in enumerate(required)}
        counts = np.zeros((3, len(numbers), len(GRID) + 1))
        found: set[tuple[str, int]] = set()
        for row, score in sorted(zip(rows, scores, strict=True), key=lambda pair: -pair[1]):
            new = [hit for hit in row.hits if hit not in found][:1]
            found.update(new)
            if new or not row.label:
                kind = FOUND if new else WRONG if row.label == 0 else DEBATABLE
                counts[kind, numbers[row.page], np.count_nonzero(score < GRID)] += 1
        return cls(counts.cumsum(axis=2)[:, :, :-1], np.array(list(required.values()), dtype=float))

    @classmethod
    def of_all(cls, rows: Sequence[Labelled], required: Mapping[str, int]) -> "Tally":
        """For the precision and recall of a fixed set of rows."""
        return cls.of(rows, [1] * len(rows), required)

    def resampled(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The counts by kind, sample and threshold, and each sample's gold facts. Sample 0 is the pages themselves."""
        pages = len(self.required)
        weights = np.random.default_rng(0).multinomial(pages, np.full(pages, 1 / pages), RESAMPLES + 1).astype(float)
        weights[0] = 1
        return weights @ self.counts, weights @ self.required

    def curves(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Precision and recall by sample and threshold."""
        (found, wrong, _), required = self.resampled()
        return found / np.maximum(found + wrong, 1), found / np.maximum(required, 1)[:, None]

    def figures(self) -> dict[str, Estimate]:
        precision, recall = self.curves()
        f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-9)
        return {
            "best F1": _estimate(f1.max(axis=1)),
            "recall at 90%": _estimate(np.where(precision >= 0.9, recall, 0).max(axis=1)),
            "precision": _estimate(precision[:, -1]),
            "recall": _estimate(recall[:, -1]),
        }


def _estimate(samples: NDArray[np.float64]) -> Estimate:
    return Estimate(float(samples[0]), *np.quantile(samples[1:], (0.025, 0.975)).tolist())


def required_facts(pages: Sequence[Mapping[str, Any]], relation: str | None = None) -> dict[str, int]:
    """By page title: the facts that are not debatable, of one relation or of all."""
    counts = Counter(
        page["title"]
        for page in pages
        for triple in page["triples"]
        if not triple["debatable"] and relation in (None, triple["relation"])
    )
    return {page["title"]: counts[page["title"]] for page in pages}
