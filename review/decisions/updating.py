"""Brings triples up to date: first their scores, backbone links and holds, then their statuses."""

from collections.abc import Callable, Collection, Iterable
from functools import wraps

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet
from django.dispatch import Signal

from classifiers.scoring.belief.believing import believe
from classifiers.scoring.versions import lock_thresholds
from relations.lib.batches import batches
from relations.lib.bulk import among
from relations.lib.deadlocks import Arguments, Result, retried, transactional
from relations.lib.locks import lock, terms_lock
from relations.lib.prepared import prepared
from relations.models import Job, Term, Triple
from relations.ontology.refresh import after_verdicts, refresh
from relations.ontology.weighing import affected_by, weigh
from relations.terms.triples import ends_of
from review.decisions.clearing import mark_clearing
from review.decisions.gate import IDS_A_QUERY, regate, regate_open
from review.models import Vote

WEIGHED_AT_ONCE = 10_000
MOST_IN_A_REQUEST = 1000  # terms to place or triples to weigh: about a second of work
PATIENCE = 3  # seconds that a request waits for a build's serial step

# Sent with the `triples` whose verdicts have changed, once that is committed. `review.apps` connects the audit.
verdicts_changed = Signal()
triples_changed = Signal()  # by a curator


def exclusively(change: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """All or nothing, and never while a build is moving evidence between the same terms."""

    @wraps(change)
    def locked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with terms_lock(wait=PATIENCE):
            result = transactional(change)(*arguments, **options)
            transaction.on_commit(lambda: triples_changed.send(None), robust=True)
            return result

    return locked


def update(triples: QuerySet[Triple] | None = None) -> None:
    """These triples and those that depend on them or, with none given, all that are outdated."""
    changed = _with_those_that_clear(_believe_and_refresh(triples))
    _regate(changed)
    _weigh(changed)


def update_all() -> None:
    """After a build or a change of model, when any status may be wrong."""
    _believe_and_refresh(None)
    while mark_clearing(Triple.objects.all()):
        refresh()
    _regate_all()
    weigh_all()


def weigh_all() -> None:
    """In short transactions, so that people can vote meanwhile. What is left stays marked."""
    for some in batches(_unweighed(), WEIGHED_AT_ONCE):
        _mark_affected(some)
    for some in batches(_unweighed(), WEIGHED_AT_ONCE):
        _weigh(some, spread=False)


@transactional
def _mark_affected(triples: Collection[int]) -> None:
    among(Triple.objects.filter(unweighed=False), "pk", affected_by(triples)).update(unweighed=True)


def _unweighed() -> list[int]:
    return [pk for _, pk in sorted(Triple.objects.filter(unweighed=True).values_list("subject", "pk"))]


@transactional
def _weigh(triples: Collection[int], spread: bool = True) -> None:
    among(Triple.objects.filter(unweighed=True), "pk", triples).update(unweighed=False)
    for some in batches(weigh(affected_by(triples) if spread else triples), IDS_A_QUERY):
        regate_open(some)


def update_lane(lane: str) -> int:
    """After its threshold has moved. Returns how many of its triples changed."""
    steps = (_catch_up, weigh_all) if mark_clearing(Triple.objects.all()) else (weigh_all,)
    transaction.on_commit(lambda: _now_or_as_a_job(*steps), robust=True)
    return regate(Triple.objects.filter(lane=lane))


@retried
def update_after_verdicts(triples: Collection[int]) -> None:
    changed = after_verdicts(triples, {pk for (pk,) in _rejudged(triples)})
    _regate(changed)
    if changed and mark_clearing(among(Triple.objects.all(), "pk", changed)):
        _now_or_as_a_job(_catch_up)
    _weigh(changed.union(triples))
    verdicts_changed.send(None, triples=triples)


@prepared
def _rejudged(triples: Collection[int]) -> QuerySet:
    votes = Vote.objects.filter(triple__in=triples).values("triple")
    return votes.annotate(count=Count("pk")).filter(count__gt=1).values_list("triple")


def _now_or_as_a_job(*steps: Callable[[], None]) -> None:
    """An audit's last vote can move a threshold, and no vote may wait for thousands of terms to be placed."""
    due = Term.objects.filter(unplaced=True), Triple.objects.filter(unweighed=True)
    if settings.IS_SERVER and any(rows[MOST_IN_A_REQUEST:].exists() for rows in due):
        Job.start("settle", "Bring the tree and the queue up to date")
        return
    for step in steps:
        step()


def _catch_up() -> None:
    """A build that holds the lock will do it instead."""
    with lock("terms", PATIENCE) as taken:
        if taken:
            update()


def _believe_and_refresh(triples: QuerySet[Triple] | None) -> set[int]:
    if triples is None:
        unplaced = Term.objects.filter(unplaced=True).values_list("pk", flat=True)
        believe(ends_of(Triple.objects.filter(outdated=True)).union(unplaced))
        return refresh()
    chosen = set(triples.values_list("pk", flat=True))
    return refresh(among(Triple.objects.all(), "pk", chosen | believe(ends_of(triples))))


def _with_those_that_clear(triples: set[int]) -> set[int]:
    latest = triples
    while latest and mark_clearing(among(Triple.objects.all(), "pk", latest)):
        triples |= (latest := refresh())
    return triples


def _regate(triples: Iterable[int]) -> None:
    for some in batches(sorted(triples), IDS_A_QUERY):
        regate(Triple.objects.filter(pk__in=some))


@transactional
def _regate_all() -> None:
    lock_thresholds()
    regate(Triple.objects.all())
