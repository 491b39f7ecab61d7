"""Deals each person a small hand of cards, so that the next one is in the browser before it is needed."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from relations.lib.deadlocks import transactional
from relations.lib.prepared import prepared
from relations.models import Status
from relations.models.triples import VALUE
from review.audit import asking
from review.models import Lease
from review.queue import calibration, overlap
from review.queue.availability import free, not_skipped, unseen_by
from review.queue.filters import Filter
from review.queue.grouping import Card, grouped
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
def deal(hand: Hand, holding: Collection[int] = (), want: int = HAND_SIZE) -> tuple[list[int], list[Card]]:
    """Renews the leases on `holding` and adds up to `want` cards. Returns the triples kept, and the new cards."""
    preferences = Preferences.read_and_lock()
    Lease.objects.filter(expires__lte=timezone.now()).delete()
    kept = [pk for (pk,) in _leased(holding, hand.user.pk)]
    in_round, others = _draw(hand, preferences, list(holding), want)
    new = [Card([pk]) for pk in (in_round if preferences.grouped else in_round + others)]
    if preferences.grouped and others:
        new += grouped(others, [*holding, *in_round], hand.user.pk, hand.filter)
    _lease(hand, kept + [pk for card in new for pk in card.triples])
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


def _draw(hand: Hand, preferences: Preferences, taken: list[int], want: int) -> tuple[list[int], list[int]]:
    """The calibration round's triples, and then a random mix of the queue, audits and second opinions."""

    def take(source: Source, count: int) -> list[int]:
        found = [pk for pk, *_ in source(taken, hand.user.pk, hand.filter, count)] if count > 0 else []
        taken.extend(found)
        return found

    first = take(_in_round, want)
    want -= len(first)
    if not want:
        return first, []
    audit_share = asking.share()
    audits = sum(random.random() < audit_share for _ in range(want))
    seconds = sum(random.random() < SECOND_OPINION_SHARE for _ in range(want - audits))
    extras = take(_audits, audits) + take(_second_opinions, seconds)
    queued = take(ORDERS[preferences.order], want - len(extras))
    for source in _audits, _second_opinions:
        extras += take(source, want - len(extras) - len(queued))
    for pk in extras:  # anywhere, so that a card's place does not give it away
        queued.insert(random.randint(0, len(queued)), pk)
    return first, queued


@prepared
def _leased(triples: Collection[int], user: int) -> QuerySet:
    return Lease.objects.filter(annotator=user, triple__in=triples).values_list("triple")


@prepared
def _in_round(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    members = unseen_by(user, calibration.open_triples()).exclude(triple__in=taken)
    return members.order_by("pk").values_list("triple")[:count]


@prepared
def _audits(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return free(unseen_by(user, filter.within(asking.wanted())), user, taken).values_list("triple")[:count]


@prepared
def _second_opinions(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    wanted = overlap.awaited().order_by("pk") if filter.chosen else overlap.wanted_from(user)
    return free(unseen_by(user, filter.within(wanted)), user, taken).values_list("triple")[:count]


@prepared
def _likeliest(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return _queued(taken, user, filter).order_by("-score")[:count]


def _most_valuable(taken: Collection[int], user: int, filter: Filter, count: int) -> list[tuple]:
    rows = _by_value(taken, user, filter, count) + _by_stake(taken, user, filter, count)
    return sorted(rows, key=lambda row: -row[1])[:count]


@prepared
def _by_value(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    return _queued(taken, user, filter).order_by(VALUE.desc()).values_list("pk", VALUE)[:count]


@prepared
def _by_stake(taken: Collection[int], user: int, filter: Filter, count: int) -> QuerySet:
    """Accepted links on which too much hangs for their score."""
    unskipped = not_skipped(user, filter.at_stake(), "pk")
    return free(unskipped, user, taken, "pk").order_by("-stake").values_list("pk", "stake")[:count]


def _most_uncertain(taken: Collection[int], user: int, filter: Filter, count: int) -> list[tuple]:
    # Two walks along the index, outwards from the middle.
    above = _queued(taken, user, filter).filter(score__gte=UNCERTAIN).order_by("score")[:count]
    below = _queued(taken, user, filter).filter(score__lt=UNCERTAIN).order_by("-score")[:count]
    distances = {(pk,): abs(score - UNCERTAIN) for pk, score in (*above, *below)}
    return sorted(distances, key=distances.__getitem__)[:count]


def _queued(taken: Collection[int], user: int, filter: Filter) -> QuerySet:
    unskipped = not_skipped(user, filter.triples(Status.QUEUED), "pk")
    return free(unskipped, user, taken, "pk").values_list("pk", "score")


ORDERS: dict[str, Source] = {"valuable": _most_valuable, "likeliest": _likeliest, "uncertain": _most_uncertain}
