"""Brings triples, backbone links and holds up to date. Each function returns the ids of the triples to regate."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from relations.core.concepts import NOTHING, Concepts, Core
from relations.lib.batches import batches
from relations.lib.bulk import listed
from relations.lib.locks import lock
from relations.lib.prepared import prepared
from relations.models import Status, Term, Triple
from relations.ontology.backbone import place
from relations.ontology.disjointness import core_with_imports
from relations.ontology.holds import heirs_of, hold_around
from relations.terms.labels import LIKELY
from relations.terms.triples import mark_unplaced, restate

BATCH = 5000
LONGEST_WAIT = 0.15  # seconds that a vote waits for other work on terms; then it leaves its part to the next build


def refresh(triples: QuerySet[Triple] | None = None) -> set[int]:
    """With no triples given, it does all that is outdated."""
    chosen = Triple.objects.filter(outdated=True) if triples is None else triples
    ids, terms = list(chosen.order_by("pk").values_list("pk", flat=True)), set()
    for batch in batches(ids, BATCH):
        with transaction.atomic():
            ends = restate(batch)
            mark_unplaced(ends)
        terms |= ends
    changed = set(ids)
    # By name, so that a run that was killed here makes the same terms as one that was not.
    unplaced = Term.objects.filter(unplaced=True).values_list("slug", "pk")
    due = sorted(terms) if triples is not None else [pk for _, pk in sorted(unplaced)]
    core = core_with_imports()
    for batch in batches(due, BATCH):
        with transaction.atomic():
            changed |= place(batch, core)
    climbed: dict[int, Concepts] = {}
    moved = {child for child, _ in _links(changed)}
    for batch in batches(dict.fromkeys([*due, *sorted(moved | heirs_of(moved, core))]), BATCH):
        with transaction.atomic():
            Term.objects.filter(pk__in=listed(batch), unplaced=True).update(unplaced=False)
            changed |= hold_around(batch, core, climbed)
    return changed


@prepared
def _links(triples: Collection[int]) -> QuerySet:
    return Triple.objects.filter(pk__in=triples, relation="isa").values_list("subject", "object")


@prepared
def _verdicts(triples: Collection[int]) -> QuerySet:
    """Each triple with its ends, and whether it has the status that its score foretold."""
    likely, unlikely = Q(score__gte=LIKELY, doubt=""), Q(score__lt=LIKELY, clears=False)
    expected = Q(Q(likely, status=Status.ACCEPTED) | Q(unlikely, status=Status.REJECTED), hold="", withdrawn="")
    rows = Triple.objects.filter(pk__in=triples)
    return rows.values_list("pk", ExpressionWrapper(expected, BooleanField()), "subject", "object")


def after_verdicts(triples: Collection[int], rejudged: Collection[int]) -> set[int]:
    """For triples whose status people have just changed. A first verdict that was expected changes nothing."""
    terms = {end for pk, as_expected, *ends in _verdicts(triples) if pk in rejudged or not as_expected for end in ends}
    if not terms:
        return set()
    # Two requests at once could each lift a different hold of one cycle, or make the same parent.
    with lock("terms", LONGEST_WAIT) as taken:
        if taken:
            core = core_with_imports()
            with transaction.atomic():
                placed = place(terms, core)
                return placed | _hold_again(terms, placed.union(triples), core)
    # One at a time: holding one term while waiting for another would deadlock with the lock's holder.
    for term in terms:
        mark_unplaced([term])
    return set()


def _hold_again(terms: set[int], triples: set[int], core: Core) -> set[int]:
    links, kinds = _links(triples), dict[int, Concepts]()
    changed = hold_around(terms.union(child for child, _ in links), core, kinds)
    # A parent with no kind passes none down, which spares most votes a walk through a whole branch.
    heirs = heirs_of({child for child, parent in links if kinds.get(parent) != NOTHING}, core) - kinds.keys()
    return changed | hold_around(heirs, core, kinds) if heirs else changed
