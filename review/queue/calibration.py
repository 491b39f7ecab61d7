"""Rounds in which everyone judges the same triples, to find out where they read the guideline differently."""

import random

from django.db import transaction
from django.db.models import QuerySet

from relations.lib.errors import UserError
from relations.models import Status, Triple
from review.models import CalibrationRound
from review.queue.preferences import Preferences

LARGEST_ROUND = 500


@transaction.atomic
def start_round(size: int) -> CalibrationRound:
    """A random sample of the queued triples that nobody has judged."""
    Preferences.read_and_lock()  # so that two admins cannot start one each
    if CalibrationRound.objects.filter(open=True).exists():
        raise UserError("A calibration round is already open. Close it first.")
    fresh = list(Triple.objects.filter(status=Status.QUEUED, votes=None, skips=None).values_list("pk", flat=True))
    if not fresh:
        raise UserError("The queue has no unjudged triples to make a round from.")
    started = CalibrationRound.objects.create()
    started.triples.set(random.sample(fresh, min(size, len(fresh))))
    return started


def close_round() -> None:
    CalibrationRound.objects.filter(open=True).update(open=False)


def open_triples() -> QuerySet:
    """The ids in the open round, if there is one."""
    members = CalibrationRound.triples.through.objects.filter(calibrationround__open=True)
    return members.values_list("triple", flat=True)
