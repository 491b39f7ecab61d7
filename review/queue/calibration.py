"""Rounds in which everyone judges the same triples, to find out where they read the guideline differently."""

import random
from collections import Counter

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.errors import UserError
from relations.models import Status, Triple
from review.models import CalibrationRound, Skip, Vote
from review.queue.preferences import Preferences

LARGEST_ROUND = 500


@transaction.atomic
def start_round(size: int) -> CalibrationRound:
    """A random sample of the queued triples that nobody has judged."""
    Preferences.read_and_lock()  # so that two admins cannot start one each
    if CalibrationRound.objects.filter(open=True).exists():
        raise UserError("A calibration round is already open. Close it first.")
    fresh = list(
        Triple.objects.filter(status=Status.QUEUED, sent_back=False, votes=None, skips=None).values_list(
            "pk", flat=True
        )
    )
    if not fresh:
        raise UserError("The queue has no unjudged triples to make a round from.")
    started = CalibrationRound.objects.create()
    started.triples.set(random.sample(fresh, min(size, len(fresh))))
    return started


def close_round() -> None:
    CalibrationRound.objects.filter(open=True).update(open=False)


def open_triples() -> QuerySet:
    """The ids in the open round, if there is one. A triple that is sent back has been seen, and leaves it."""
    return _members().filter(triple__sent_back=False)


def _members() -> QuerySet:
    return CalibrationRound.triples.through.objects.filter(calibrationround__open=True).values_list("triple", flat=True)


def dealt_with() -> Counter[int]:
    """How many of the open round's triples each person has judged, skipped or passed."""
    votes = Vote.objects.filter(Q(current=True) | Q(triple__sent_back=True))
    done = (rows.filter(triple__in=_members()) for rows in (votes, Skip.objects.all()))
    return Counter(person for person, _ in {pair for rows in done for pair in rows.values_list("annotator", "triple")})
