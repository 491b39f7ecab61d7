"""Learn-then-Test: which cuts a random sample proves precise enough.

A confidence is the model's probability that deciding an item unseen would be right. A cut covers the items whose
confidence is at or above it. A plan is fixed from the confidences alone, before any label is read.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

# Testing after every few labels would break the promise, so these sample sizes share the 5% risk.
RISK_AT = {100: 0.002, 200: 0.006, 400: 0.032, 800: 0.007, 1600: 0.003}
MAIN_LOOK, LAST_LOOK = 400, max(RISK_AT)
CUTS = 40
POOL_MARGIN = 0.03  # the pool ends where the expected precision is this far under the target
LEAST_POOL_SHARE = 0.2  # in case the model underrates itself
START_SHARE, START_ERRORS = 0.6, 8  # a sequence that starts on few labels is too often ended by bad luck
CHECK_EVERY, ALARM_RISK, FALLBACK_RISK = 25, 0.025, 0.2
SPOT_CHECK_SHARE = 0.2


def binomial_cdf(errors: int, n: int, rate: float) -> float:
    """The chance of at most `errors` in `n`. Written out because SciPy takes longer to import than a vote may."""
    log_rate, log_rest, whole = math.log(rate), math.log1p(-rate), math.lgamma(n + 1)
    return sum(
        math.exp(whole - math.lgamma(k + 1) - math.lgamma(n - k + 1) + k * log_rate + (n - k) * log_rest)
        for k in range(errors + 1)
    )


@lru_cache(maxsize=50_000)
def proves(errors: int, n: int, target: float, risk: float) -> bool:
    """The exact one-sided binomial test that precision is above `target`."""
    return binomial_cdf(errors, n, 1 - target) <= risk


@lru_cache(maxsize=1000)
def labels_needed(errors: int, target: float, risk: float = 0.05) -> int:
    return errors + bisect_left(range(errors, 100_000), True, key=lambda n: proves(errors, n, target, risk))


def wilson_interval(right: int, n: int, z: float = 1.96) -> tuple[float, float]:
    centre, spread = right + z * z / 2, z * math.sqrt(right * (n - right) / n + z * z / 4)
    return max((centre - spread) / (n + z * z), 0), min((centre + spread) / (n + z * z), 1)


class Sample:
    """Labelled items, counted by cut."""

    def __init__(self, items: Iterable[tuple[float, bool]]) -> None:
        ranked = sorted(items)
        self._confidences = [confidence for confidence, _ in ranked]
        self._errors = [0, *accumulate(not right for _, right in reversed(ranked))]

    def covered(self, cut: float) -> tuple[int, int]:
        """The number of errors, and of items, at or above `cut`."""
        n = len(self._confidences) - bisect_left(self._confidences, cut)
        return self._errors[n], n

    def misses(self, cut: float, target: float) -> bool:
        """Whether there are too many errors for the precision at `cut` to reach `target`."""
        errors, n = self.covered(cut)
        return 1 - binomial_cdf(errors - 1, n, 1 - target) <= ALARM_RISK


@dataclass(frozen=True)
class Plan:
    target: float
    cuts: Sequence[Sequence[float]]  # each a cut and the number of the pool's items that it covers, strictest first

    @property
    def pool(self) -> int:
        return int(self.cuts[-1][1]) if self.cuts else 0

    @property
    def size(self) -> int:
        return min(self.pool, LAST_LOOK)

    @property
    def routine_size(self) -> int:
        """How far an audit goes unasked. The main look would use up a small pool, and leave no review to save."""
        if self.pool > MAIN_LOOK:
            return MAIN_LOOK
        return min(math.ceil(self.pool * SPOT_CHECK_SHARE / CHECK_EVERY) * CHECK_EVERY, self.pool)

    @property
    def looks(self) -> dict[int, float]:
        """The risk spent at each sample size. The last look of a small pool takes all that is left."""
        early = {n: risk for n, risk in RISK_AT.items() if n < self.size}
        return {**early, self.size: sum(risk for n, risk in RISK_AT.items() if n not in early)}

    @property
    def can_certify(self) -> bool:
        return any(proves(0, n, self.target, risk) for n, risk in self.looks.items())

    def look_after(self, judged: int) -> int:
        return next((n for n in self.looks if n > judged), self.size)

    def certified(self, judged: Sequence[tuple[float, bool | None]]) -> list[float]:
        """The cut that each completed look proves. `judged` is in the sample's order; None leaves an item out."""
        looks = [look for look in self.looks if 0 < look <= len(judged)]
        samples = {n: Sample((each, right) for each, right in judged[:n] if right is not None) for n in looks}
        return [cut for look in looks if (cut := self._certified_at(look, samples[look])) is not None]

    def _certified_at(self, look: int, sample: Sample) -> float | None:
        """Tests from the strictest cut with enough items downwards, and stops at the first failure."""
        risk = self.looks[look]
        enough = max(
            labels_needed(1, self.target, risk), min(START_SHARE * look, labels_needed(START_ERRORS, self.target, risk))
        )
        start = bisect_left(self.cuts, enough / look * self.pool, key=lambda cut: cut[1])
        passed = None
        for cut, _ in self.cuts[min(start, len(self.cuts) - 1) :]:
            if not proves(*sample.covered(cut), self.target, risk):
                break
            passed = cut
        return passed

    def fallback(self, sample: Sample, failed: float) -> float | None:
        """The loosest cut above `failed` that is probably precise enough. It carries no guarantee."""
        stricter = (cut for cut, _ in self.cuts if cut > failed)
        return min((cut for cut in stricter if proves(*sample.covered(cut), self.target, FALLBACK_RISK)), default=None)


def make_plan(
    confidences: Sequence[float], target: float, *, in_force: float | None = None, calibrated: bool = True
) -> Plan:
    """`confidences` is sorted, lowest first. The pool holds all that could be decided, and all that `in_force` does."""
    pool = _plausible(confidences, target) if calibrated else len(confidences)
    if in_force is not None:
        pool = max(pool, len(confidences) - bisect_left(confidences, in_force))
    ranks = {math.ceil(pool * step / CUTS) for step in range(1, CUTS + 1)} - {0}
    cuts = sorted({math.floor(confidences[-rank] * 1e4 + 1e-7) / 1e4 for rank in ranks}, reverse=True)
    return Plan(target, [(cut, len(confidences) - bisect_left(confidences, cut)) for cut in cuts])


def _plausible(confidences: Sequence[float], target: float) -> int:
    totals = list(accumulate(reversed(confidences)))
    expected = bisect_right(range(len(totals)), POOL_MARGIN - target, key=lambda at: -totals[at] / (at + 1))
    return max(expected, math.ceil(LEAST_POOL_SHARE * len(confidences)))
