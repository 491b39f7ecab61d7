"""Agreement coefficients for nominal verdicts. A figure that is undefined is None, never 0, 1 or NaN."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable

import numpy as np

Table = Counter[tuple[Hashable, Hashable]]  # how often the first person said one thing and the second another
Unit = Collection[Hashable]  # the verdicts on one item
DRAWS = 4000


def raw_agreement(table: Table) -> float | None:
    return sum(count for (a, b), count in table.items() if a == b) / table.total() if table else None


def cohen_kappa(table: Table) -> float | None:
    """Undefined with no shared items, or when both people gave one and the same verdict throughout."""
    counts = _square(table)
    return float(_kappas(counts[None] / counts.sum())[0]) if len(counts) > 1 else None


def kappa_interval(table: Table) -> tuple[float, float] | None:
    """A 95% interval, from the Jeffreys posterior of the table's cells.

    The usual normal interval has no width when two people agree on all of a few items. This one stays wide.
    """
    kappa = cohen_kappa(table)
    if kappa is None:
        return None
    counts = _square(table)
    shares = np.random.default_rng(0).dirichlet(counts.ravel() + 0.5, DRAWS).reshape(DRAWS, *counts.shape)
    low, high = np.quantile(_kappas(shares), [0.025, 0.975])
    return min(float(low), kappa), max(float(high), kappa)


def _square(table: Table) -> np.ndarray:
    labels = sorted({label for cell in table for label in cell}, key=str)
    return np.array([[table[a, b] for b in labels] for a in labels], dtype=float)


def _kappas(shares: np.ndarray) -> np.ndarray:
    observed = np.trace(shares, axis1=1, axis2=2)
    by_chance = (shares.sum(axis=1) * shares.sum(axis=2)).sum(axis=1)
    return (observed - by_chance) / (1 - by_chance)


def fleiss_kappa(units: Collection[Unit]) -> float | None:
    """Undefined unless every item has the same number of verdicts, at least two."""
    sizes = {len(unit) for unit in units}
    totals = Counter(verdict for unit in units for verdict in unit)
    if len(sizes) != 1 or min(sizes) < 2 or len(totals) < 2:
        return None
    observed = sum(_agreeing_pairs(unit) / (len(unit) * (len(unit) - 1)) for unit in units) / len(units)
    by_chance = sum((count / totals.total()) ** 2 for count in totals.values())
    return (observed - by_chance) / (1 - by_chance)


def krippendorff_alpha(units: Iterable[Unit]) -> float | None:
    """Items may have any number of verdicts. Those with only one say nothing."""
    pairable = [unit for unit in units if len(unit) > 1]
    totals = Counter(verdict for unit in pairable for verdict in unit)
    if len(totals) < 2:
        return None
    n = totals.total()
    disagreement = n - sum(_agreeing_pairs(unit) / (len(unit) - 1) for unit in pairable)
    by_chance = (n * n - sum(count * count for count in totals.values())) / (n - 1)
    return 1 - disagreement / by_chance


def _agreeing_pairs(unit: Unit) -> int:
    return sum(count * (count - 1) for count in Counter(unit).values())
