"""An admin's changes to thresholds. Each is recorded, and can be reverted."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from classifiers.models import Side, Threshold
from classifiers.scoring.versions import active_model
from classifiers.statistics.certification import MAIN_LOOK, labels_needed
from relations.lib.errors import UserError
from relations.vocabulary import wordings
from review.audit.drawing import audit_of, draw, keep_up
from review.audit.judging import describe, is_starter_check, locked, put
from review.decisions.history import record
from review.models import Action, Audit, Change
from review.models.audits import DEFAULT_TARGET

Standing = Threshold.Standing
LOWEST_TARGET, HIGHEST_TARGET = 0.5, 0.99


class TooFewTriples(UserError):
    """To certify a lane's target."""


def lanes() -> list[str]:
    relations = list(wordings())
    others = active_model().thresholds.exclude(lane__in=relations).values_list("lane", flat=True)
    return [*relations, *sorted(others)]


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
        if score is not None and audit.threshold.on(side) == (score, Standing.CERTIFIED):
            return 0
        _check_order(audit, score)
        lowers = side == Side.ACCEPT and score is not None and score < (audit.threshold.reject_below or 0)
        _record(audit, user, f"Set {lane} to {describe(audit, score)}" + ", and lowered auto-reject to match" * lowers)
        if is_starter_check(audit):
            audit.target = DEFAULT_TARGET
        moved = put(audit, score, Standing.MANUAL)
        audit.asked_until = 0
        audit.save()
    keep_up(audit)
    return moved


def stop_rejecting(user: User | None) -> int:
    """Returns how many triples are no longer auto-rejected."""
    rejecting = active_model().thresholds.exclude(reject_below=None).values_list("lane", flat=True)
    return sum(set_by_hand(lane, Side.REJECT, None, user) for lane in list(rejecting))


def stopped_rejecting() -> list[Change]:
    """The changes that turned auto-reject off, where nothing has followed them."""
    off = active_model().thresholds.filter(reject_below=None).values_list("lane", flat=True)
    last = filter(None, map(last_change, off))
    return [change for change in last if change.data["side"] == Side.REJECT and change.data["score"] is not None]


def tune(lane: str, side: str, target: float | None, user: User | None = None, *, further: bool = False) -> None:
    """Lets the audit place the threshold, as soon as it can. `further` asks for the next larger sample."""
    if target is not None and not LOWEST_TARGET <= target <= HIGHEST_TARGET:
        raise UserError(f"A target is a precision from {LOWEST_TARGET:.0%} to {HIGHEST_TARGET:.0%}, not {target:.1%}.")
    keep_up(audit := audit_of(lane, side))
    with transaction.atomic():
        audit = locked(audit.pk)
        was_watched = is_starter_check(audit)
        target = target or (DEFAULT_TARGET if was_watched else audit.target)
        until = audit.plan.look_after(audit.judged) if further else max(MAIN_LOOK, audit.asked_until)
        if (target, until) != (audit.target, audit.asked_until):
            _record(audit, user, f"Began tuning {audit.get_side_display()} of {lane} for {target * 100:g}% precision")
        if was_watched:
            audit.asked_until, audit.target = until, target
            audit.save()
            draw(audit, "")
        _aim(audit, target)
        _check_pool(locked(audit.pk))
        Audit.objects.filter(pk=audit.pk).update(asked_until=until)
    keep_up(audit_of(lane, side))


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
    note = before["note"]
    if audit.threshold.on(audit.side)[1] == Standing.CERTIFIED and before["standing"] != Standing.CERTIFIED:
        standing, note = Standing.MANUAL, "It was reverted, so the audit leaves it alone until it is tuned again."
    if audit.side == Side.ACCEPT and (lowered := before.get("lowered")) and lowered[0] != audit.threshold.reject_below:
        audit.threshold.put(Side.REJECT, *lowered)
    put(audit, before["score"], standing, note)
    audit.target, audit.asked_until = before["target"], before["asked_until"]
    audit.save()
    draw(audit, "")


def _aim(audit: Audit, target: float) -> None:
    old, audit.target = audit.target, target
    if target != old:
        audit.save()
        draw(audit, f"It was certified for {old * 100:g}%, and the target has changed since.")


def _check_pool(audit: Audit) -> None:
    if (pool := audit.plan.pool) and not audit.plan.can_certify:
        raise TooFewTriples(
            f"Certifying {audit.target * 100:g}% for {audit.threshold.lane} takes at least "
            f"{labels_needed(0, audit.target)} likely triples, and there are {pool}. Lower it, or add pages."
        )


def _check_order(audit: Audit, score: float | None) -> None:
    threshold = audit.threshold
    accept, reject = (score, threshold.reject_below) if audit.side == Side.ACCEPT else (threshold.accept_from, score)
    gives_way = audit.side == Side.ACCEPT and threshold.reject_standing == Standing.STARTER
    if accept is not None and reject is not None and reject > accept and not gives_way:
        raise UserError(f"Auto-reject below {reject:g} would overlap auto-accept from {accept:g} for {threshold.lane}.")


def _record(audit: Audit, user: User | None, summary: str) -> None:
    score, standing = audit.threshold.on(audit.side)
    place = {"model": audit.threshold.model_id, "lane": audit.threshold.lane, "side": audit.side}
    state = {"target": audit.target, "asked_until": audit.asked_until, "note": audit.note}
    before: dict[str, Any] = {**place, **state, "score": score, "standing": standing}
    if audit.threshold.reject_standing == Standing.STARTER:
        before["lowered"] = audit.threshold.on(Side.REJECT)  # it gives way to auto-accept
    record(user, Action.THRESHOLD, summary, **before)
