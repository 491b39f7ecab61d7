"""An admin's changes to thresholds. Each is recorded, and can be reverted."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from classifiers.models import Side, Threshold
from classifiers.scoring.versions import active_model
from classifiers.statistics.certification import MAIN_LOOK
from relations.lib.errors import UserError
from relations.values.vocabulary import RELATIONS
from review.audit.drawing import audit_of, draw, keep_up
from review.audit.judging import describe, locked, put
from review.decisions.history import record
from review.models import Action, Audit, Change

Standing = Threshold.Standing
LOWEST_TARGET, HIGHEST_TARGET = 0.5, 0.99


def lanes() -> list[str]:
    others = active_model().thresholds.exclude(lane__in=RELATIONS).values_list("lane", flat=True)
    return [*RELATIONS, *sorted(others)]


def lane_named(name: str) -> str:
    known = lanes()
    matches = [name] if name in known else [lane for lane in known if lane.casefold() == name.casefold()]
    if not matches:
        raise UserError(f"There is no threshold for {name!r}. Choose from {', '.join(known)}.")
    return matches[0]


def set_by_hand(lane: str, side: str, score: float | None, user: User | None = None) -> int:
    """None turns that side off. Returns how many triples moved."""
    if score is not None and not 0 <= score <= 1:
        raise UserError(f"A threshold is a score from 0 to 1, not {score:g}.")
    audit = audit_of(lane, side)
    with transaction.atomic():
        audit = locked(audit.pk)
        _check_order(audit, score)
        _record(audit, user, f"Set {lane} to {describe(audit, score)}")
        moved = put(audit, score, Standing.MANUAL)
        audit.asked_until = 0
        audit.save()
    keep_up(audit)
    return moved


def tune(lane: str, side: str, target: float | None, user: User | None = None, *, further: bool = False) -> None:
    """Lets the audit place the threshold, as soon as it can. `further` asks for the next larger sample."""
    if target is not None and not LOWEST_TARGET <= target <= HIGHEST_TARGET:
        raise UserError(f"A target is a precision from {LOWEST_TARGET:.0%} to {HIGHEST_TARGET:.0%}, not {target:.1%}.")
    audit = audit_of(lane, side)
    with transaction.atomic():
        audit = locked(audit.pk)
        target = target or audit.target
        until = audit.plan.look_after(audit.judged) if further else max(MAIN_LOOK, audit.asked_until)
        if (target, until) != (audit.target, audit.asked_until):
            _record(audit, user, f"Began tuning {audit.get_side_display()} of {lane} for {target * 100:g}% precision")
        _aim(audit, target)
        Audit.objects.filter(pk=audit.pk).update(asked_until=until)
    keep_up(audit)


def changes_of(lane: str) -> QuerySet[Change]:
    """The admins' changes and the audit's, newest first."""
    return Change.objects.filter(action__in=(Action.THRESHOLD, Action.AUDIT), data__lane=lane).order_by("-pk")


def last_change(lane: str) -> Change | None:
    """The one that reverting takes back."""
    return changes_of(lane).filter(action=Action.THRESHOLD, data__model=active_model().pk, undone_by=None).first()


def undo_change(change: Change) -> None:
    before = change.data
    if before["model"] != active_model().pk:
        raise UserError(f"That threshold belongs to model {before['model']}, which is not in use.")
    if change != last_change(before["lane"]):
        raise UserError(f"The thresholds of {before['lane']} were changed again since. Revert that first.")
    audit = locked(audit_of(before["lane"], before["side"]).pk)
    # Only the audit gives a certificate, so an old one has to be earned again.
    standing = Standing.STALE if before["standing"] == Standing.CERTIFIED else before["standing"]
    put(audit, before["score"], standing, before["note"])
    audit.target, audit.asked_until = before["target"], before["asked_until"]
    audit.save()
    draw(audit, "")


def _aim(audit: Audit, target: float) -> None:
    old, audit.target = audit.target, target
    if target != old:
        audit.save()
        draw(audit, f"It was certified for {old * 100:g}%, and the target has changed since.")


def _check_order(audit: Audit, score: float | None) -> None:
    threshold = audit.threshold
    accept, reject = (score, threshold.reject_below) if audit.side == Side.ACCEPT else (threshold.accept_from, score)
    if accept is not None and reject is not None and reject > accept:
        raise UserError(f"Auto-reject below {reject:g} would overlap auto-accept from {accept:g} for {threshold.lane}.")


def _record(audit: Audit, user: User | None, summary: str) -> None:
    score, standing = audit.threshold.on(audit.side)
    place = {"model": audit.threshold.model_id, "lane": audit.threshold.lane, "side": audit.side}
    state = {"target": audit.target, "asked_until": audit.asked_until, "note": audit.note}
    before: dict[str, Any] = {**place, **state, "score": score, "standing": standing}
    record(user, Action.THRESHOLD, summary, **before)
