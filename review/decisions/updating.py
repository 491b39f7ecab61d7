"""Brings triples up to date: first their scores, backbone links and holds, then their statuses."""

from collections.abc import Callable, Collection, Iterable
from functools import wraps

from django.db.models import QuerySet
from django.dispatch import Signal

from classifiers.scoring.belief.believing import believe
from classifiers.scoring.versions import lock_thresholds
from relations.lib.batches import batches
from relations.lib.bulk import among
from relations.lib.deadlocks import Arguments, Result, retried, transactional
from relations.lib.locks import terms_lock
from relations.models import Term, Triple
from relations.ontology.refresh import after_verdicts, place_again, refresh, stragglers
from relations.terms.triples import ends_of
from review.decisions.gate import IDS_A_QUERY, regate

PATIENCE = 3  # seconds that a request waits for a build's serial step

# Sent with the `triples` whose verdicts have changed, once that is committed. `review.apps` connects the audit.
verdicts_changed = Signal()


def exclusively(change: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """All or nothing, and never while a build is moving evidence between the same terms."""

    @wraps(change)
    def locked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        with terms_lock(wait=PATIENCE):
            return transactional(change)(*arguments, **options)

    return locked


def update(triples: QuerySet[Triple] | None = None) -> None:
    """These triples and those that depend on them or, with none given, all that are outdated."""
    _regate_and_place(_believe_and_refresh(triples), place_again)


def update_all() -> None:
    """After a build or a change of model, when any status may be wrong."""
    _believe_and_refresh(None)
    unsure = stragglers(Triple.objects.all())
    _regate_all()
    if place_again(unsure | stragglers(Triple.objects.all())):
        _regate_all()


@retried
def update_after_verdicts(triples: Collection[int]) -> None:
    _regate_and_place(after_verdicts(triples), after_verdicts)
    verdicts_changed.send(None, triples=triples)


def _believe_and_refresh(triples: QuerySet[Triple] | None) -> set[int]:
    if triples is None:
        unplaced = Term.objects.filter(unplaced=True).values_list("pk", flat=True)
        believe(ends_of(Triple.objects.filter(outdated=True)).union(unplaced))
        return refresh()
    chosen = set(triples.values_list("pk", flat=True))
    return refresh(among(Triple.objects.all(), "pk", chosen | believe(ends_of(triples))))


def _regate_and_place(triples: set[int], place: Callable[[Collection[int]], set[int]]) -> None:
    unsure = stragglers(among(Triple.objects.all(), "pk", triples)) if triples else set()
    _regate(triples)
    if unsure:
        _regate(place(unsure))


def _regate(triples: Iterable[int]) -> None:
    for some in batches(sorted(triples), IDS_A_QUERY):
        regate(Triple.objects.filter(pk__in=some))


@transactional
def _regate_all() -> None:
    lock_thresholds()
    regate(Triple.objects.all())
