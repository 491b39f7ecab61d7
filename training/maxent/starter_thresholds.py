"""The threshold from which a relation's out-of-fold scores are precise enough."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from relations.values.vocabulary import RELATIONS
from training.maxent.examples import Example
from training.maxent.measures import GRID, Tally

TARGET, DOCUMENTS_TARGET = 0.9, 0.88
MOST_LOST = 0.03
CONFIDENCE = 0.95
# With fewer rows and no error among them, every resample is perfect and the bound means nothing.
LEAST_ROWS = 60
# A person who must say yes or no accepts about two in three of the triples that the gold calls debatable.
DEBATABLE_RIGHT = 2 / 3


def starter_threshold(tally: Tally) -> float | None:
    """The lowest at which the lower bound on precision meets the target, whether or not debatable rows are counted."""
    (found, wrong, debatable), _ = tally.resampled()
    as_scored = found / np.maximum(found + wrong, 1)
    as_judged = (found + DEBATABLE_RIGHT * debatable) / np.maximum(found + wrong + debatable, 1)
    bounds = np.quantile(np.minimum(as_scored, as_judged)[1:], 1 - CONFIDENCE, axis=0)
    passing = GRID[(bounds >= TARGET) & (found[0] + wrong[0] >= LEAST_ROWS)]
    return float(passing.min()) if len(passing) else None


def documents_threshold(tally: Tally) -> float | None:
    """The lowest whose measured precision is enough. READMEs state so few facts that a lower bound keeps hardly any."""
    found, wrong, _ = tally.counts.sum(axis=1)
    passing = GRID[found >= DOCUMENTS_TARGET * np.maximum(found + wrong, LEAST_ROWS)]
    return float(passing.min()) if len(passing) else None


def relation_thresholds(
    examples: Sequence[Example], scores: Iterable[float], required: Mapping[str, int]
) -> dict[str, float | None]:
    """A candidate with a doubt never passes the gate, so it has no say in the threshold."""
    free = [(example, score) for example, score in zip(examples, scores, strict=True) if not example.doubt]
    thresholds = {}
    for relation in RELATIONS:
        rows = [pair for pair in free if pair[0].relation == relation]
        thresholds[relation] = starter_threshold(Tally.of([row[0] for row in rows], [row[1] for row in rows], required))
    return thresholds


def reject_threshold(tally: Tally) -> float:
    """The highest twentieth that loses no more than `MOST_LOST` of the stated facts."""
    recall = tally.curves()[1][0]
    return float(GRID[recall >= recall[-1] - MOST_LOST].max() * 20 // 1 / 20)
