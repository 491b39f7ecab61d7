"""The precision of all that is auto-accepted, from each lane's audit."""

import math
from typing import NamedTuple

from django.db.models import Avg, Count

from classifiers.models import Side
from classifiers.statistics.certification import wilson_interval
from relations.models import Status, Triple
from review.audit.judging import judged_prefix, sample_of
from review.audit.spread import LEAST_LABELS
from review.models import Audit


class Precision(NamedTuple):
    estimate: float
    low: float
    high: float
    votes: int
    unaudited: float  # the share that is in lanes with too few audit votes, where the estimate is the model's own


def auto_accepted_precision() -> Precision | None:
    """The lanes are strata, whose Wilson intervals are combined by MOVER. An unaudited one may be anywhere."""
    lanes = list(
        Triple.objects.filter(status=Status.AUTO_ACCEPTED)
        .values_list("lane")
        .annotate(size=Count("*"), mean=Avg("score"))
    )
    if not (total := sum(size for _, size, _ in lanes)):
        return None
    audits = Audit.objects.filter(threshold__model__active=True, side=Side.ACCEPT).select_related("threshold")
    by_lane = {audit.threshold.lane: audit for audit in audits}
    estimate = under = over = unaudited = 0.0
    votes = 0
    for lane, size, mean_score in lanes:
        errors, n = _audited(by_lane.get(lane))
        is_audited, share = n >= LEAST_LABELS, size / total
        right = 1 - errors / n if is_audited else mean_score
        low, high = wilson_interval(n - errors, n) if n else (0, 1)
        estimate, votes, unaudited = estimate + share * right, votes + n, unaudited + share * (not is_audited)
        under += (share * max(right - low, 0)) ** 2
        over += (share * max(high - right, 0)) ** 2
    return Precision(estimate, estimate - math.sqrt(under), min(estimate + math.sqrt(over), 1), votes, unaudited)


def _audited(audit: Audit | None) -> tuple[int, int]:
    """The errors and the verdicts at or above its threshold."""
    if not audit or not audit.judged or audit.threshold.accept_from is None:
        return 0, 0
    return sample_of(judged_prefix(audit)).covered(audit.threshold.accept_from)
