"""Counts by status and relation, and the review time that the machine's decisions save."""

from dataclasses import dataclass
from statistics import median

from django.db.models import Count

from relations.models import Status, Triple
from relations.models.triples import MACHINE_STATUSES, WITHDRAWN
from relations.vocabulary import wordings
from review.audit import asking
from review.models import Vote

ASSUMED_SECONDS, LEAST_TIMED, RECENT_VOTES = 6, 20, 1000


@dataclass(frozen=True)
class Pace:
    seconds: float
    measured: bool

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s a verdict, {'your median' if self.measured else 'assumed'}"

    def hours(self, verdicts: int) -> float:
        return round(verdicts * self.seconds / 3600, 2)

    def time_for(self, verdicts: int) -> str:
        hours = self.hours(verdicts)
        return f"{hours:,.1f} hours" if hours >= 1 else f"{verdicts * self.seconds / 60:.0f} min"


@dataclass(frozen=True)
class Totals:
    by_relation: dict[str, dict[str, int]]
    by_lane: dict[str | None, dict[str, int]]  # None for what people and imports have added
    to_audit: int  # decided by the machine, but people will be asked all the same

    @property
    def by_status(self) -> dict[str, int]:
        return {status: sum(counts[status] for counts in self.by_relation.values()) for status in Status.values}

    @property
    def triples(self) -> int:
        return sum(self.by_status.values())

    @property
    def spared(self) -> int:
        return sum(self.by_status[status] for status in MACHINE_STATUSES if status != Status.QUEUED) - self.to_audit

    @property
    def to_review(self) -> int:
        return self.by_status[Status.QUEUED] + self.to_audit


def team_pace() -> Pace:
    timed = Vote.objects.filter(seconds__gt=0).order_by("-pk").values_list("seconds", flat=True)[:RECENT_VOTES]
    seconds = [each for each in timed if each]
    return Pace(median(seconds), True) if len(seconds) >= LEAST_TIMED else Pace(ASSUMED_SECONDS, False)


def totals() -> Totals:
    relations = wordings()
    by_relation = {relation: dict.fromkeys(Status.values, 0) for relation in relations}
    by_lane: dict[str | None, dict[str, int]] = {relation: dict.fromkeys(Status.values, 0) for relation in relations}
    # No threshold rejected the withdrawn ones, and the lists that the counts link to leave them out.
    counts = Triple.objects.exclude(WITHDRAWN).values_list("lane", "relation", "status").annotate(n=Count("*"))
    for lane, relation, status, count in sorted(counts, key=lambda row: row[0] or "~"):
        by_relation[relation][status] += count
        by_lane.setdefault(lane, dict.fromkeys(Status.values, 0))[status] += count
    to_audit = asking.wanted().exclude(triple__status=Status.QUEUED).order_by().values("triple").distinct()
    return Totals(by_relation, by_lane, to_audit.count())
