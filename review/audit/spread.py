"""How a lane's scores are spread, and how precise each cut of them is."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.db.models import BooleanField, Case, Count, ExpressionWrapper, F, Value, When
from django.db.models.functions import Floor

from classifiers.models import Side
from classifiers.statistics.certification import wilson_interval
from relations.models import Status
from relations.models.triples import MACHINE_STATUSES
from review.audit.drawing import candidates
from review.audit.judging import judged_prefix, sample_of
from review.decisions.gate import MAY_ACCEPT, MAY_REJECT
from review.models import Audit

STEPS = 1000
LEAST_LABELS = 10
BY_PEOPLE = "by_people"


@dataclass(frozen=True)
class Spread:
    """Counts of triples at each of the steps from score 0 to score 1."""

    side: str
    by_status: dict[str, Counter[int]]
    decided: Counter[int]  # by this side's threshold, now
    decidable: Counter[int]  # undecided, and free to move if the threshold did

    @cached_property
    def everything(self) -> Counter[int]:
        return sum(self.by_status.values(), Counter())

    def coverage(self) -> list[float]:
        """The share of the lane that a threshold at each step covers."""
        counts = self.everything
        total = counts.total()
        below = [0, *accumulate(counts[step] for step in range(STEPS))]
        return [1 - n / total if self.side == Side.ACCEPT else n / total for n in below]

    def expected(self) -> list[tuple[float, float]]:
        """Coverage and precision, if the scores are true probabilities."""
        counts, accepting = self.everything, self.side == Side.ACCEPT
        steps, total = sorted(counts, reverse=accepting), counts.total()
        covered = accumulate(counts[step] for step in steps)
        right = accumulate(counts[step] * (step if accepting else STEPS - step) / STEPS for step in steps)
        return [(n / total, some / n) for n, some in zip(covered, right, strict=True)]


@dataclass(frozen=True)
class Measured:
    score: float
    labels: int
    precision: float
    low: float
    high: float


def spread_of(lane: str, side: str) -> Spread:
    free, own = (MAY_ACCEPT, Status.AUTO_ACCEPTED) if side == Side.ACCEPT else (MAY_REJECT, Status.AUTO_REJECTED)
    # Grouping by the bare status would send SQLite through its index, which is three times slower.
    shown = Case(When(status__in=MACHINE_STATUSES, then=F("status")), default=Value(BY_PEOPLE))
    rows = (
        candidates()
        .filter(lane=lane)
        # The nudge keeps a score such as 0.29 in its own step, whatever the rounding of the product.
        .annotate(step=Floor(F("score") * STEPS + 1e-7), free=ExpressionWrapper(free, BooleanField()))
        .annotate(shown=shown)
        .values_list("step", "shown", "free")
        .annotate(n=Count("*"))
    )
    spread = Spread(side, {status: Counter() for status in (*MACHINE_STATUSES, BY_PEOPLE)}, Counter(), Counter())
    for step, status, is_free, n in rows:
        spread.by_status[status][int(step)] += n
        if status == own:
            spread.decided[int(step)] += n
        elif status in MACHINE_STATUSES and is_free:
            spread.decidable[int(step)] += n
    return spread


def measured(audit: Audit) -> list[Measured]:
    """Precision on the audit's judged prefix, strictest cut first."""
    if not audit.judged:
        return []
    sample = sample_of(judged_prefix(audit))
    counted = [(cut, *sample.covered(cut)) for cut, _ in audit.cuts]
    return [
        Measured(audit.mirrored(cut) or 0, n, 1 - errors / n, *wilson_interval(n - errors, n))
        for cut, errors, n in counted
        if n >= LEAST_LABELS
    ]
