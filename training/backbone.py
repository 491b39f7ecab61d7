"""Prints the backbone's scores and starter threshold: `python -m training.backbone`.

They come from `labels/backbone.csv`, a model-labelled random sample of each group of links. The scores go in
`relations.terms.parents`, and the threshold in the starter's `thresholds.json`; a test checks that both agree.
"""

import csv
from collections import defaultdict
from pathlib import Path

from scipy.stats import beta

from relations.terms.parents import group_of

LABELS = Path(__file__).parent / "labels" / "backbone.csv"
TARGET = 0.9


def verdicts() -> dict[str, list[bool]]:
    groups = defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            groups[group_of(row["term"], row["parent"])].append(row["verdict"] == "right")
    return groups


def scores() -> dict[str, float]:
    """Each group's share of right links, by Laplace's rule."""
    return {group: round((sum(some) + 1) / (len(some) + 2), 2) for group, some in verdicts().items()}


def threshold() -> float:
    """The lowest score of a group whose one-sided 95% lower bound on precision meets the target."""
    bounds = {group: beta.ppf(0.05, sum(some), some.count(False) + 1) for group, some in verdicts().items()}
    return min(score for group, score in scores().items() if bounds[group] >= TARGET)


if __name__ == "__main__":
    print(scores(), threshold())
