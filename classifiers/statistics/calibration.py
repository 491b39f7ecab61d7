"""How well scores separate right candidates from wrong ones, and how far they can be taken as probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
BINS = 10


class Calibration(NamedTuple):
    mean_scores: Floats  # of each bin that holds any candidate
    shares_right: Floats
    sizes: Floats

    @property
    def expected_error(self) -> float:
        return float(np.average(np.abs(self.mean_scores - self.shares_right), weights=self.sizes))


def calibration(scores: Floats, labels: Floats) -> Calibration:
    bins = np.minimum((scores * BINS).astype(int), BINS - 1)
    sizes = np.bincount(bins)
    mean_scores, shares_right = (np.bincount(bins, values)[sizes > 0] / sizes[sizes > 0] for values in (scores, labels))
    return Calibration(mean_scores, shares_right, sizes[sizes > 0].astype(float))


def accuracy_by_coverage(scores: Floats, labels: Floats) -> tuple[Floats, Floats]:
    """The first paper's curve: the accuracy of the most confident share of predictions, for right and wrong alike."""
    order = np.argsort(-np.abs(scores - 0.5), kind="stable")
    counts = np.arange(1, len(scores) + 1)
    return counts / len(scores), np.cumsum(((scores >= 0.5) == labels)[order]) / counts


def coverage_at_accuracy(scores: Floats, labels: Floats, accuracy: float) -> float:
    coverages, accuracies = accuracy_by_coverage(scores, labels)
    return float(coverages[accuracies >= accuracy].max(initial=0))
