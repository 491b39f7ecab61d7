"""Deals each person a small hand of cards, so that the next one is in the browser before it is needed."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from relations.models import Status
from review import audit
from review.models import Lease, Skip, Vote
from review.queue import calibration, overlap
from review.queue.filters import Filter
from review.queue.preferences import Preferences

HAND_SIZE = 5
LEASE = timedelta(minutes=10)
SECOND_OPINION_SHARE = 0.3  # of the cards, while there are any to give
UNCERTAIN = 0.5


@dataclass(frozen=True)
class Hand:
    """One browser tab's cards."""

    user: User
    id: UUID
    filter: Filter = Filter()


def deal(hand: Hand, holding: Collection[int] = (), want: int = HAND_SIZE) -> tuple[list[int], list[int]]:
    """Renews the leases on `holding` and adds up to `want` cards. Returns the triples kept, and the new ones."""
    with transaction.atomic():
        preferences = Preferences.read_and_lock()
        now = timezone.now()
        own = Lease.objects.filter(annotator=hand.user, triple__in=holding, expires__gt=now)
        kept = list(own.values_list("triple", flat=True)) if holding else []
        new = _Draw(hand, preferences, holding).cards(want) if want else []
        _lease(hand, kept + new)
    return kept, new


def _lease(hand: Hand, triples: Collection[int]) -> None:
    expires = timezone.now() + LEASE
    Lease.objects.bulk_create(
        (Lease(triple_id=pk, annotator=hand.user, hand=hand.id, expires=expires) for pk in triples),
        update_conflicts=True,
        update_fields=["hand", "expires"],
        unique_fields=["triple", "annotator"],
    )


def take_back(hand: Hand, triple: int) -> None:
    """After an undo, the card is its person's again."""
    _lease(hand, [triple])


def release(hand: Hand, triples: Collection[int]) -> None:
    # By hand, because a reloaded page may have been dealt the same cards before this arrives.
    Lease.objects.filter(annotator=hand.user, hand=hand.id, triple__in=triples).delete()


class _Draw:
    """Picks cards from the calibration round, then from a random mix of the queue, audits and second opinions."""

    def __init__(self, hand: Hand, preferences: Preferences, holding: Collection[int]) -> None:
        self.user, self.filter, self.order = hand.user, hand.filter, preferences.order
        self.taken = list(holding)

    def cards(self, count: int) -> list[int]:
        drawn = self._take(self._calibration, count)
        if len(drawn) >= count:
            return drawn
        audit_share = audit.share()
        sources = [self._audits, self._second_opinions, self._queued]
        weights = [audit_share, (1 - audit_share) * SECOND_OPINION_SHARE, 0.0]
        weights[-1] = 1 - sum(weights)
        plan = random.choices(range(len(sources)), weights, k=count - len(drawn))
        extras = [pk for at in (0, 1) for pk in self._take(sources[at], plan.count(at))]
        queued = self._take(self._queued, count - len(drawn) - len(extras))
        for source in sources[:2]:
            extras += self._take(source, count - len(drawn) - len(extras) - len(queued))
        for pk in extras:  # anywhere, so that a card's place does not give it away
            queued.insert(random.randint(0, len(queued)), pk)
        return drawn + queued

    def _take(self, source: Callable[[int], list[int]], count: int) -> list[int]:
        found = source(count) if count > 0 else []
        self.taken += found
        return found

    def _calibration(self, count: int) -> list[int]:
        members = calibration.open_triples()
        if not members.exists():
            return []
        return list(unseen_by(self.user, members, "triple").exclude(triple__in=self.taken).order_by("pk")[:count])

    def _audits(self, count: int) -> list[int]:
        return self._first_free(audit.wanted(), count)

    def _second_opinions(self, count: int) -> list[int]:
        return self._first_free(overlap.wanted_from(self.user), count)

    def _first_free(self, rows: QuerySet, count: int) -> list[int]:
        rows = self._free(unseen_by(self.user, within(self.filter, rows), "triple"), "triple")
        return list(rows.values_list("triple", flat=True)[:count])

    def _queued(self, count: int) -> list[int]:
        free = self._free(queued_for(self.user, self.filter), "pk").values_list("pk", "score")
        if self.order == "likeliest":
            return [pk for pk, _ in free.order_by("-score")[:count]]
        # Two walks along the index, outwards from the middle.
        above = free.filter(score__gte=UNCERTAIN).order_by("score")[:count]
        below = free.filter(score__lt=UNCERTAIN).order_by("-score")[:count]
        return [pk for pk, _ in sorted([*above, *below], key=lambda row: abs(row[1] - UNCERTAIN))[:count]]

    def _free(self, rows: QuerySet, triple: str) -> QuerySet:
        held = Lease.objects.filter(triple=OuterRef(triple), expires__gt=timezone.now()).exclude(annotator=self.user)
        return rows.filter(~Exists(held)).exclude(**{f"{triple}__in": self.taken})


def within(filter: Filter, rows: QuerySet) -> QuerySet:
    """Audits and second opinions obey the filter too, or they would stand out."""
    return rows.filter(Exists(filter.triples().filter(pk=OuterRef("triple")))) if filter else rows


def queued_for(user: User, filter: Filter) -> QuerySet:
    return _not_skipped(user, filter.triples().filter(status=Status.QUEUED), "pk")


def unseen_by(user: User, rows: QuerySet, triple: str) -> QuerySet:
    """The rows whose triple `user` has neither judged nor skipped."""
    judged = Vote.objects.filter(triple=OuterRef(triple), annotator=user, current=True)
    return _not_skipped(user, rows.filter(~Exists(judged)), triple)


def _not_skipped(user: User, rows: QuerySet, triple: str) -> QuerySet:
    return rows.filter(~Exists(Skip.objects.filter(triple=OuterRef(triple), annotator=user)))
