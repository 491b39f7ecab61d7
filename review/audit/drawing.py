"""Draws each audit's sample, and draws it again when its lane, model or target changes."""

import heapq
import math

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from classifiers.models import Side, Threshold
from classifiers.scoring.versions import active_model
from classifiers.statistics.certification import make_plan
from relations.lib.bulk import insert_rows
from relations.models import Triple
from relations.values.vocabulary import READ_LANES
from review.audit.judging import is_starter_check, judge, locked
from review.models import Audit, AuditItem
from review.models.audits import DEFAULT_TARGET

STARTER = Threshold.Standing.STARTER
# On the training leads 9% of what it rejects is right, and another 23% is debatable.
STARTER_REJECT_TARGET = 0.7
NEW_TRIPLES = "The triples or their scores have changed since it was certified."
AUDITS = Audit.objects.filter(threshold__model__active=True).select_related("threshold").order_by("pk")


def candidates() -> QuerySet[Triple]:
    """The triples that a threshold speaks for, including those that people have decided."""
    return Triple.objects.filter(withdrawn="", known_from="").exclude(lane=None)


def population(lane: str, side: str) -> QuerySet[Triple]:
    triples = candidates().filter(lane=lane)
    return triples.filter(doubt="") if side == Side.ACCEPT else triples


def audit_of(lane: str, side: str) -> Audit:
    threshold, _ = Threshold.objects.get_or_create(model=active_model(), lane=lane)
    aim = {"target": first_target(threshold, side)}
    return Audit.objects.select_related("threshold").get_or_create(aim, threshold=threshold, side=side)[0]


def first_target(threshold: Threshold, side: str) -> float:
    return STARTER_REJECT_TARGET if side == Side.REJECT and threshold.reject_standing == STARTER else DEFAULT_TARGET


def renew() -> None:
    """Call it after triples or scores have changed."""
    AuditItem.objects.filter(audit__threshold__model__active=False, turn__isnull=False).update(turn=None)
    lanes = list(filter(None, candidates().order_by().values_list("lane", flat=True).distinct()))
    rejecting = active_model().thresholds.filter(reject_standing=STARTER, lane__in=lanes).values_list("lane", flat=True)
    begun = set(AUDITS.values_list("threshold__lane", "side"))
    for place in (*((lane, Side.ACCEPT) for lane in lanes), *((lane, Side.REJECT) for lane in rejecting)):
        if place not in begun:
            audit_of(*place)
    for audit in AUDITS.all():
        keep_up(audit)


def check_certificates() -> None:
    """After a curator's change. The other audits can wait for the next build."""
    for audit in AUDITS.all():
        if audit.threshold.on(audit.side)[1] == Threshold.Standing.CERTIFIED:
            keep_up(audit)


def keep_up(audit: Audit) -> None:
    if not _is_same(audit.body, body := _body(audit)):
        draw(audit, NEW_TRIPLES, body)
    elif not _covers_threshold(audit):
        draw(audit, "The threshold lies outside what the audit had sampled.")
    else:
        judge(audit.pk)


def draw(audit: Audit, reason: str, body: list[float] | None = None) -> None:
    """Goes by each triple's fixed lottery number, so a new sample reuses every verdict that it can."""
    lane, body = audit.threshold.lane, body or _body(audit)
    rows = _audited(audit).values_list("lottery", "pk", "score")
    triples = [(lottery, pk, audit.confidence(score)) for lottery, pk, score in rows]
    confidences = sorted(confidence for _, _, confidence in triples)
    plan = make_plan(
        confidences,
        audit.target,
        in_force=_cut_in_force(audit),
        calibrated=lane in READ_LANES and not is_starter_check(audit),
    )
    floor = plan.cuts[-1][0] if plan.cuts else math.inf
    sample = heapq.nsmallest(plan.size, ((lottery, pk, each) for lottery, pk, each in triples if each >= floor))
    with transaction.atomic():
        audit = locked(audit.pk)
        audit.items.all().delete()
        items = [(audit.pk, position, pk, confidence) for position, (_, pk, confidence) in enumerate(sample)]
        insert_rows(AuditItem, ["audit_id", "position", "triple_id", "confidence"], items)
        audit.body, audit.cuts, audit.judged, audit.goal = body, plan.cuts, 0, 0
        score, standing = audit.threshold.on(audit.side)
        if standing == Threshold.Standing.CERTIFIED:
            audit.threshold.put(audit.side, score, Threshold.Standing.STALE)
            audit.note, audit.asked_until = reason, 0
        audit.save()
        judge(audit.pk)


def _audited(audit: Audit) -> QuerySet[Triple]:
    triples = population(audit.threshold.lane, audit.side)
    return triples.filter(score__lt=audit.threshold.reject_below or 0) if is_starter_check(audit) else triples


def _cut_in_force(audit: Audit) -> float | None:
    return audit.mirrored(audit.threshold.on(audit.side)[0])


def _covers_threshold(audit: Audit) -> bool:
    cut = _cut_in_force(audit)
    if cut is None or not audit.cuts or cut >= audit.cuts[-1][0]:
        return True
    lookup = "score__gte" if audit.side == Side.ACCEPT else "score__lt"
    covered = population(audit.threshold.lane, audit.side).filter(**{lookup: audit.mirrored(cut)})
    return covered.count() <= audit.plan.pool


def _body(audit: Audit) -> list[float]:
    return list(_audited(audit).aggregate(Count("pk"), Sum("lottery", default=0), Sum("score", default=0)).values())


def _is_same(before: list[float], now: list[float]) -> bool:
    # A database may add the same numbers in another order.
    return bool(before) and all(abs(old - new) < 1e-6 for old, new in zip(before, now, strict=True))
