"""Brings triples, backbone links and holds up to date. Each function returns the ids of the triples to regate."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.batches import batches
from relations.lib.bulk import among, listed
from relations.lib.locks import lock
from relations.models import Status, Term, Triple
from relations.ontology.backbone import place
from relations.ontology.holds import hold_around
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
    for batch in batches(due, BATCH):
        with transaction.atomic():
            changed |= place(batch)
    climbed: set[int] = set()
    for batch in batches(due, BATCH):
        with transaction.atomic():
            Term.objects.filter(pk__in=listed(batch), unplaced=True).update(unplaced=False)
            changed |= hold_around(batch, climbed)
    return changed


def place_stragglers() -> set[int]:
    """After gating: a low threshold accepts triples whose terms were too unlikely to be given a place."""
    unlikely = Triple.objects.filter(status=Status.AUTO_ACCEPTED, score__lt=LIKELY)
    mark_unplaced({term for ends in unlikely.values_list("subject", "object") for term in ends})
    return refresh()


def after_verdicts(triples: Collection[int]) -> set[int]:
    """For triples whose status people have just changed. Mostly there is nothing to do, which takes one query."""
    set_aside = ~Q(hold="") | ~Q(withdrawn="")
    unexpected = Q(status=Status.ACCEPTED) & (Q(score__lt=LIKELY) | ~Q(doubt="") | set_aside)
    refuted = Q(status=Status.REJECTED, score__gte=LIKELY)
    chosen = among(Triple.objects.filter(unexpected | refuted), "pk", triples)
    rows = chosen.annotate(set_aside=set_aside).values_list("set_aside", "subject", "object", named=True)
    if not (terms := {term for row in rows for term in (row.subject, row.object)}):
        return set()
    # Two requests at once could each lift a different hold of one cycle, or make the same parent.
    with lock("terms", LONGEST_WAIT) as taken:
        if taken:
            with transaction.atomic():
                placed = place(terms)
                return placed | (hold_around(terms) if placed or any(row.set_aside for row in rows) else set())
    # One at a time: holding one term while waiting for another would deadlock with the lock's holder.
    for term in terms:
        mark_unplaced([term])
    return set()
