"""Deals each person a small hand of cards, so that the next one is in the browser before it is needed."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from relations.lib.deadlocks import transactional
from relations.lib.prepared import prepared
from relations.models import Status
from review.audit import asking
from review.models import Lease, Skip, Vote
from review.queue import calibration, overlap
from review.queue.filters import Filter
from review.queue.preferences import Preferences

HAND_SIZE = 5
LEASE = timedelta(minutes=10)
SECOND_OPINION_SHARE = 0.3  # of the cards that are not audits, while there are any to give
UNCERTAIN = 0.5
Source = Callable[[Collection[int], int, Filter, int], list[tuple]]  # (taken, user, filter, count) -> rows, id first


@dataclass(frozen=True)
class Hand:
    """One browser tab's cards."""

    user: User
    id: UUID
    filter: Filter = Filter()


@transactional
def deal(hand: Hand, holding: Collection[int] = (), want: int = HAND_SIZE) -> tuple[list[int], list[int]]:
    """Renews the leases on `holding` and adds up to `want` cards. Returns the triples kept, and the new ones."""
    preferences = Preferences.read_and_lock()
    Lease.objects.filter(expires__lte=timezone.now()).delete()
    kept = [pk for (pk,) in _leased(holding, hand.user.pk)]
    new = _draw(hand, preferences, list(holding), want)
    _lease(hand, kept + new)
    return kept, new


def _lease(hand: Hand, triples: Collection[int]) -> None:
    expires = timezone.now() + LEASE
    Lease.objects.bulk_create(
        (Lease(triple_id=pk, annotator_id=hand.user.pk, hand=hand.id, expires=expires) for pk in triples),
        update_conflicts=True,
        update_fields=["hand", "expires"],
        unique_fields=["triple", "annotator"],
    )


def take_back(hand: Hand, triple: int) -> None:
    """After an undo, the card is its person's again."""
    _lease(hand, [triple])


def discard(user: User, triple: int) -> None:
    """The card has been dealt with, whichever of their tabs held it."""
    Lease.objects.filter(annotator=user.pk, triple=triple).delete()


def release(hand: Hand, triples: Collection[int]) -> None:
    # By hand, because a reloaded document may have been dealt the same cards before this arrives.
    Lease.objects.filter(annotator=hand.user, hand=hand.id, triple__in=triples).delete()


def _draw(hand: Hand, preferences: Preferences, taken: list[int], want: int) -> list[int]:
    """The calibration round first, then a random mix of the queue, audits and second opinions."""

    def take(source: Source, count: int) -> list[int]:
        found = [pk for pk, *_ in source(taken, hand.user.pk, hand.filter, count)] if count > 0 else []
        taken.extend(found)
        return found

    first = take(_in_round, want)
    want -= len(first)
    if not want:
        return first
    audit_share = asking.share()
    audits = sum(random.random() < audit_share for _ in range(want))
    seconds = sum(random.random() < SECOND_OPINION_SHARE for _ in range(want - audits))
    extras = take(_audits, audits) + take(_second_opinions, seconds)
    queued = take(_likeliest if preferences.order == "likeliest" else _most_uncertain, want - len(extras))
    for source in _audits, _second_opinions:
        extras += take(source, want - len(extras) - len(queued))
    for pk in extras:  # anywhere, so that a card's place does not give it away
        queued.insert(random.randint(0, len(queued)), pk)
    return first + queued


@prepared
def _leased(triples: Collection[int], user: int) -> QuerySet:
    return Lease.objects.filter(annotator=user, triple__in=triples).values_list("triple")


@prepared
def _in_round(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    members = unseen_by(user, calibration.open_triples()).exclude(triple__in=taken)
    return members.order_by("pk").values_list("triple")[:count]


@prepared
def _audits(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return _free(unseen_by(user, filter.within(asking.wanted())), user, taken).values_list("triple")[:count]


@prepared
def _second_opinions(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return _free(unseen_by(user, filter.within(overlap.wanted_from(user))), user, taken).values_list("triple")[:count]


@prepared
def _likeliest(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return _queued(taken, user, filter).order_by("-score")[:count]


def _most_uncertain(taken: Collection[int], user: int, filter: Filter, count: int) -> list[tuple]:
    # Two walks along the index, outwards from the middle.
    above = _queued(taken, user, filter).filter(score__gte=UNCERTAIN).order_by("score")[:count]
    below = _queued(taken, user, filter).filter(score__lt=UNCERTAIN).order_by("-score")[:count]
    distances = {(pk,): abs(score - UNCERTAIN) for pk, score in (*above, *below)}
    return sorted(distances, key=distances.__getitem__)[:count]


def _queued(taken: Collection[int], user: int, filter: Filter) -> QuerySet:
    unskipped = _not_skipped(user, filter.triples(Status.QUEUED), "pk")
    return _free(unskipped, user, taken, "pk").values_list("pk", "score")


def _free(rows: QuerySet, user: int, taken: Collection[int], triple: str = "triple") -> QuerySet:
    held = Lease.objects.filter(triple=OuterRef(triple)).exclude(annotator=user)
    return rows.filter(~Exists(held)).exclude(**{f"{triple}__in": taken})


def unseen_by(user: int, rows: QuerySet) -> QuerySet:
    """The rows whose triple the user has neither judged nor skipped."""
    judged = Vote.objects.filter(triple=OuterRef("triple"), annotator=user, current=True)
    return _not_skipped(user, rows.filter(~Exists(judged)), "triple")


def _not_skipped(user: int, rows: QuerySet, triple: str) -> QuerySet:
    return rows.filter(~Exists(Skip.objects.filter(triple=OuterRef(triple), annotator=user)))
