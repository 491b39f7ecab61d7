"""Reads an audit's verdicts, and moves its threshold to where they put it."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from django.db.models import F

from classifiers.models import Side, Threshold
from classifiers.scoring.versions import lock_thresholds
from classifiers.statistics.certification import CHECK_EVERY, MAIN_LOOK, Sample
from relations.lib.deadlocks import transactional
from relations.models import Status
from relations.models.triples import MACHINE_STATUSES
from review.audit.skips import skipped_by_all
from review.decisions.history import record
from review.decisions.updating import update_lane
from review.models import Action, Audit, Skip, Vote

Standing = Threshold.Standing
UNTUNED = (Standing.UNSET, Standing.STARTER)
REJECT_CHECK = 100  # votes on a starter auto-reject threshold, each of which is likely to add no fact


class Outcome(Enum):
    RIGHT = auto()  # the machine would have decided as people did
    WRONG = auto()
    UNSURE = auto()  # disputed, skipped, or its verdict taken back: it helps neither to certify nor to raise an alarm
    VOID = auto()  # out of the machine's hands, but nobody has read it: withdrawn, or decided in bulk
    OPEN = auto()


class Judged(NamedTuple):
    confidence: float
    outcome: Outcome


Verdicts = list[Judged]  # in the sample's order


def locked(audit_id: int) -> Audit:
    """An admin's change and a vote's must never interleave."""
    lock_thresholds()
    return Audit.objects.select_related("threshold").get(pk=audit_id)


@transactional
def judge(audit_id: int) -> None:
    """Everything follows from the verdicts as they stand, so calling it again or after an undo is safe."""
    audit = locked(audit_id)
    verdicts = judged_prefix(audit)
    audit.judged = len(verdicts)
    # Alarms are tested at fixed sizes too, and on a fully judged prefix only.
    checked = audit.judged if audit.judged == audit.plan.size else audit.judged - audit.judged % CHECK_EVERY
    so_far = sample_of(verdicts[:checked])
    audit.certified = audit.mirrored(_certified_cut(audit, verdicts, so_far))
    if audit.side == Side.REJECT and audit.certified and audit.threshold.accept_from is not None:
        audit.certified = min(audit.certified, audit.threshold.accept_from)
    _move(audit, so_far)
    _ask_for_more(audit)
    audit.save(update_fields=["judged", "certified", "note", "warning", "goal", "asked_until"])


def judged_prefix(audit: Audit) -> Verdicts:
    """One vote seldom lengthens it by much, so the whole sample is read only when it has to be."""
    near = audit.judged + CHECK_EVERY
    verdicts = _judged_among(audit, near)
    return verdicts if len(verdicts) < near else _judged_among(audit, audit.plan.size)


def _judged_among(audit: Audit, first: int) -> Verdicts:
    sample = audit.items.filter(position__lt=first)
    fields = ("triple", "confidence", "triple__status", "triple__withdrawn", "triple__known_from")
    items = list(sample.order_by("position").values_list(*fields))
    votes = Vote.objects.filter(current=True, triple__in=sample.values("triple")).exclude(purpose=Vote.Purpose.BULK)
    read = set(votes.values_list("triple", flat=True))
    skipped = set(Skip.objects.filter(triple__in=sample.values("triple")).values_list("triple", flat=True))
    by_all = skipped_by_all(skipped) if skipped else set()
    right = Status.ACCEPTED if audit.side == Side.ACCEPT else Status.REJECTED

    def outcome(position: int, triple: int, status: str, gone: bool) -> Outcome:
        if status == Status.DISPUTED:
            return Outcome.UNSURE
        if status not in MACHINE_STATUSES:
            return Outcome.VOID if triple not in read else Outcome.RIGHT if status == right else Outcome.WRONG
        if gone:
            return Outcome.VOID
        if triple in by_all:
            return Outcome.WRONG
        return Outcome.UNSURE if position < audit.judged or triple in skipped else Outcome.OPEN

    verdicts = (
        Judged(confidence, outcome(position, triple, status, bool(withdrawn or known_from)))
        for position, (triple, confidence, status, withdrawn, known_from) in enumerate(items)
    )
    return list(takewhile(lambda verdict: verdict.outcome is not Outcome.OPEN, verdicts))


def sample_of(verdicts: Verdicts) -> Sample:
    counted = (Outcome.RIGHT, Outcome.WRONG)
    return Sample((confidence, outcome is Outcome.RIGHT) for confidence, outcome in verdicts if outcome in counted)


def is_left_alone(audit: Audit) -> bool:
    """Whether the threshold is an admin's to move: one that they set, or auto-reject before they tune it."""
    _, standing = audit.threshold.on(audit.side)
    by_hand = standing == Standing.MANUAL or (audit.side == Side.REJECT and standing in UNTUNED)
    return by_hand and not audit.asked_until


def is_starter_check(audit: Audit) -> bool:
    """A starter auto-reject threshold is only watched, on a sample of what it rejects."""
    return audit.side == Side.REJECT and audit.threshold.reject_standing == Standing.STARTER and not audit.asked_until


def put(audit: Audit, score: float | None, standing: str, note: str = "") -> int:
    """Moves the threshold and re-gates its lane. Returns how many triples changed."""
    before, _ = audit.threshold.on(audit.side)
    audit.threshold.put(audit.side, score, standing)
    audit.note = note
    threshold = audit.threshold
    if audit.side == Side.ACCEPT and score is not None and score < (threshold.reject_below or 0):
        is_certified = threshold.reject_standing == Standing.CERTIFIED
        threshold.put(Side.REJECT, score, Standing.STALE if is_certified else threshold.reject_standing)
    return update_lane(audit.threshold.lane) if score != before else 0


def describe(audit: Audit, score: float | None) -> str:
    if score is None:
        return f"{audit.get_side_display()} off"
    return f"{audit.get_side_display()} {'from' if audit.side == Side.ACCEPT else 'below'} {score:g}"


def _certified_cut(audit: Audit, verdicts: Verdicts, so_far: Sample) -> float | None:
    cuts = audit.plan.certified(
        [(each, None if outcome is Outcome.VOID else outcome is Outcome.RIGHT) for each, outcome in verdicts]
    )
    return min((cut for cut in cuts if not so_far.misses(cut, audit.target)), default=None)


def _move(audit: Audit, so_far: Sample) -> None:
    score, standing = audit.threshold.on(audit.side)
    cut = audit.mirrored(score)
    alarm = _alarm(audit, cut, so_far)
    audit.warning = ""
    if audit.certified is not None and not is_left_alone(audit) and (alarm or _should_adopt(audit, cut, standing)):
        if (score, standing) != (audit.certified, Standing.CERTIFIED):
            _move_by_audit(audit, audit.certified, Standing.CERTIFIED, alarm)
    elif standing == Standing.MANUAL:
        audit.warning = alarm
    elif alarm and cut is not None:
        _move_by_audit(audit, audit.mirrored(audit.plan.fallback(so_far, cut)), Standing.STALE, alarm)
    elif standing == Standing.CERTIFIED:
        _move_by_audit(audit, score, Standing.STALE, "Verdicts that it was certified on have changed.")


def _alarm(audit: Audit, cut: float | None, so_far: Sample) -> str:
    if cut is None or not so_far.misses(cut, audit.target):
        return ""
    errors, n = so_far.covered(cut)
    return (
        f"With {describe(audit, audit.mirrored(cut))}, {errors} of {n} audited decisions were wrong, "
        f"which misses the target of {audit.target * 100:g}%."
    )


def _should_adopt(audit: Audit, in_force: float | None, standing: str) -> bool:
    """A small sample proves only a strict cut. Taking that unasked would flood the queue until the next look."""
    if in_force is None or audit.asked_until or standing == Standing.CERTIFIED:
        return True
    return audit.judged >= min(MAIN_LOOK, audit.plan.size) or (audit.mirrored(audit.certified) or 0) <= in_force


def _move_by_audit(audit: Audit, score: float | None, standing: str, note: str) -> None:
    put(audit, score, standing, note)
    summary = f"Audit of {audit.threshold.lane}: {describe(audit, score)}, {standing}. {note}".strip()
    record(None, Action.AUDIT, summary, lane=audit.threshold.lane)


def _ask_for_more(audit: Audit) -> None:
    plan, (score, standing) = audit.plan, audit.threshold.on(audit.side)
    if is_left_alone(audit):
        goal = 0 if score is None else plan.routine_size
        goal = min(goal, REJECT_CHECK) if is_starter_check(audit) else goal
    elif standing == Standing.CERTIFIED:
        goal = max(plan.routine_size, audit.asked_until)
    elif standing == Standing.STARTER and not audit.asked_until and plan.routine_size < MAIN_LOOK:
        goal = plan.routine_size
    else:
        goal = max(MAIN_LOOK, plan.look_after(audit.judged))
    audit.goal = min(goal, plan.size)
    # A lane's turn comes as often as it is large, and one that an admin is tuning goes before the rest.
    turn = F("position") * (1 / max(plan.pool, 1)) - int(audit.asked_until > 0)
    due = audit.items.filter(position__lt=audit.goal)
    (due.exclude(turn__lt=0) if audit.asked_until else due.exclude(turn__gte=0)).update(turn=turn)
    audit.items.filter(position__gte=audit.goal, turn__isnull=False).update(turn=None)
