"""What every change to terms, pages or holds begins and ends with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from relations.lib.batches import batches
from relations.lib.locks import terms_lock
from relations.models import Triple
from relations.ontology.refresh import refresh
from review.decisions.gate import IDS_A_QUERY, regate

PATIENCE = 3  # seconds that a request waits for a build's serial step


@contextmanager
def exclusively() -> Iterator[None]:
    """All or nothing, and never while a build is moving evidence between the same terms."""
    with terms_lock(wait=PATIENCE), transaction.atomic():
        yield


def reconsider(triples: QuerySet[Triple]) -> None:
    """Redo the scores, holds and statuses of these triples, and of those that depend on them."""
    for some in batches(refresh(triples), IDS_A_QUERY):
        regate(Triple.objects.filter(pk__in=some))
