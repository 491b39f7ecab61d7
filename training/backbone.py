"""Prints the backbone's scores and starter threshold: `python -m training.backbone`.

They come from `labels/backbone.csv` and `labels/placements.csv`, model-labelled random samples of each group of links.
The scores go in `relations.terms.parents`, and the threshold in the starter's `thresholds.json`; a test checks both.
"""

import csv
from collections import defaultdict
from pathlib import Path

from scipy.stats import beta

from relations.terms.parents import group_of

LABELS = Path(__file__).parent / "labels"
TARGET = 0.9


def verdicts() -> dict[str, list[bool]]:
    groups = defaultdict(list)
    for name in "backbone.csv", "placements.csv":
        with (LABELS / name).open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                groups[row.get("group") or group_of(row["term"], row["parent"])].append(row["verdict"] == "right")
    return groups


def scores() -> dict[str, float]:
    """Each group's share of right links, by Laplace's rule."""
    return {group: round((sum(some) + 1) / (len(some) + 2), 2) for group, some in verdicts().items()}


def threshold() -> float:
    """The lowest score that meets the target, and from which the links' one-sided 95% lower bound does too."""
    judged, scored = verdicts(), scores()

    def lower_bound(least: float) -> float:
        pooled = [verdict for group, some in judged.items() if scored[group] >= least for verdict in some]
        return beta.ppf(0.05, sum(pooled), pooled.count(False) + 1)

    return min(score for score in scored.values() if score >= TARGET and lower_bound(score) >= TARGET)


if __name__ == "__main__":
    print(scores(), threshold())
