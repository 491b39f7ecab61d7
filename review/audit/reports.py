"""Where each threshold stands, in words, for the documents and the command line."""

from dataclasses import dataclass

from classifiers.models import Side, Threshold
from classifiers.scoring.versions import active_model
from classifiers.statistics.certification import MAIN_LOOK, labels_needed
from relations.models import Triple
from review.audit.asking import wanted
from review.audit.drawing import first_target
from review.audit.judging import is_left_alone, is_starter_check
from review.audit.thresholds import lanes
from review.models import Audit

Standing = Threshold.Standing
TONES: dict[str, str] = {Standing.CERTIFIED: "good", Standing.STALE: "warn"}


@dataclass(frozen=True)
class Report:
    audit: Audit
    score: float | None
    standing: str
    votes_needed: int
    before_next_test: int = 0  # of those votes

    @property
    def lane(self) -> str:
        return self.audit.threshold.lane

    @property
    def shown_score(self) -> str:
        return "off" if self.score is None else f"{self.score:g}"

    @property
    def label(self) -> str:
        is_starter_floor = self.audit.side == Side.REJECT and self.standing == Standing.STARTER
        is_lowered = is_starter_floor and self.score == self.audit.threshold.accept_from
        return "Lowered to auto-accept" if is_lowered else Standing(self.standing).label

    @property
    def tone(self) -> str:
        return "bad" if self.audit.warning else TONES.get(self.standing, "")

    @property
    def target(self) -> str:
        return f"{self.audit.target * 100:g}%"

    @property
    def is_in_use(self) -> bool:
        return self.audit.side == Side.ACCEPT or self.score is not None or self.audit.asked_until > 0

    @property
    def is_spot_check(self) -> bool:
        """Whether the audit only looks for a miss, because certifying would take most of a small pool."""
        return self.standing != Standing.CERTIFIED and 0 < self.audit.goal < min(MAIN_LOOK, self.audit.plan.size)

    @property
    def can_go_further(self) -> bool:
        return (
            self.standing == Standing.CERTIFIED and self.audit.judged < self.audit.plan.size and not self.votes_needed
        )

    @property
    def meaning(self) -> str:
        if self.score is None:
            verb = "auto-accepted" if self.audit.side == Side.ACCEPT else "auto-rejected"
            return f"Nothing is {verb} until it is set or {'tuned' if is_left_alone(self.audit) else 'certified'}."
        meanings: dict[str, str] = {
            Standing.STARTER: "Measured on our data, not yours.",
            Standing.MANUAL: "Set by hand, with no guarantee.",
            Standing.CERTIFIED: f"With 95% confidence, at least {self.target} of its decisions are right.",
            Standing.STALE: "It has no guarantee until the audit certifies it.",
        }
        return meanings[self.standing]

    @property
    def outlook(self) -> str:
        audit, plan = self.audit, self.audit.plan
        if not audit.goal:
            return "" if plan.pool or is_left_alone(audit) else "There are no triples to audit yet."
        if not plan.can_certify and not is_starter_check(audit):
            needed = labels_needed(0, audit.target)
            return f"Certifying {self.target} takes at least {needed} likely triples, and there are {plan.pool}."
        needed_votes = f"About {self.votes_needed:,} more audit vote{'s' * (self.votes_needed != 1)} needed"
        if is_starter_check(audit):
            return f"{needed_votes} for a spot check." if self.votes_needed else "The spot check is complete."
        if self.is_spot_check:
            check = f"{needed_votes} for a spot check." if self.votes_needed else "The spot check is complete."
            return f"{check} Certifying may take a vote on all {plan.pool} likely triples: tune it to ask for them."
        if self.votes_needed:
            is_sooner = 0 < self.before_next_test < self.votes_needed
            sooner = f" An early test comes after {self.before_next_test:,} of them." if is_sooner else ""
            return f"{needed_votes}.{sooner}"
        if audit.certified is None and not is_left_alone(audit):
            return f"All {audit.judged:,} audit votes are in, and prove {self.target} at no score. Try a lower target."
        return f"The audit is complete, with {audit.judged:,} votes."

    @property
    def remarks(self) -> list[str]:
        return [each for each in (self.meaning, self.audit.note, self.outlook) if each]

    def as_json(self) -> dict[str, object]:
        return {
            "lane": self.lane,
            "side": self.audit.side,
            "threshold": self.score,
            "standing": self.standing,
            "target": self.audit.target,
            "audited": self.audit.judged,
            "votes_needed": self.votes_needed,
            "warning": self.audit.warning,
        }


def report_of(lane: str, side: str) -> Report:
    """Reads only: a side that nobody has touched yet is shown by its defaults."""
    model = active_model()
    threshold = model.thresholds.filter(lane=lane).first() or Threshold(model=model, lane=lane)
    audit = threshold.audits.filter(side=side).first() if threshold.pk else None
    if not audit:
        return Report(
            Audit(threshold=threshold, side=side, target=first_target(threshold, side)), *threshold.on(side), 0
        )
    due = list(wanted().filter(audit=audit, position__gte=audit.judged).values_list("position", flat=True))
    next_test = audit.plan.look_after(audit.judged)
    return Report(audit, *threshold.on(side), len(due), sum(position < next_test for position in due))


def awaited(audit: Audit) -> tuple[Triple | None, int]:
    """The triple whose verdict the audit needs next, and how many before it were skipped and still have none."""
    items = wanted().filter(audit=audit.pk)
    first = items.filter(position__gte=audit.judged).order_by("position").first()
    return first.triple if first else None, items.filter(position__lt=audit.judged).count()


def reports() -> list[Report]:
    every = (report_of(lane, side) for side in Side.values for lane in lanes())
    return [report for report in every if report.is_in_use]
