"""A share of triples goes, blind, to exactly two people. The first verdict counts at once, so nobody waits."""

from collections import Counter
from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from relations.models import Status, Triple
from review.accounts.people import reviewers
from review.models import SecondOpinion, Vote

KEPT_FOR_PARTNER = timedelta(days=1)


def is_drawn(lottery: float, share: float) -> bool:
    # Audits go by the leading digits. Later ones keep the two samples unrelated.
    return lottery * 1_000_003 % 1 < share


def note_verdict(triple: int, user: User) -> None:
    """Ask for a second opinion after a first verdict, or record that it was given."""
    others = Vote.objects.filter(triple=triple, independent=True).exclude(annotator=user)
    if others.exists():
        SecondOpinion.objects.filter(triple=triple, given=False).exclude(first=user).update(second=user, given=True)
    else:
        SecondOpinion.objects.update_or_create({"first": user, "second_id": _partner(user)}, triple_id=triple)


def note_undo(triple: int, user: User) -> None:
    SecondOpinion.objects.filter(triple=triple, first=user, given=False).delete()
    SecondOpinion.objects.filter(triple=triple, second=user).update(given=False)


def note_skip(triple: int, user: User) -> None:
    SecondOpinion.objects.filter(triple=triple, second=user, given=False).update(second=None)


def _partner(user: User) -> int | None:
    """Of those now reviewing, the one who shares fewest triples with `user`."""
    shared: Counter[int] = Counter()
    together = SecondOpinion.objects.filter(Q(first=user) | Q(second=user)).values_list("first", "second")
    for first, second, count in together.annotate(Count("pk")):
        shared[second if first == user.pk else first] += count
    others = reviewers().exclude(pk=user.pk).values_list("pk", flat=True)
    return min(others, key=lambda pk: (shared[pk], (pk - user.pk) % 1009), default=None)


def awaited() -> QuerySet[SecondOpinion]:
    """Second opinions still worth giving: the first verdict stands alone."""
    # Not a join, or SQLite would start from the triples instead of these few rows.
    decided = Triple.objects.filter(pk=OuterRef("triple"), status__in=(Status.ACCEPTED, Status.REJECTED), withdrawn="")
    verdicts = Vote.objects.filter(triple=OuterRef("triple"), current=True)
    first, others = verdicts.filter(annotator=OuterRef("first")), verdicts.exclude(annotator=OuterRef("first"))
    return SecondOpinion.objects.filter(Exists(decided), Exists(first), ~Exists(others), given=False)


def wanted_from(user: int) -> QuerySet[SecondOpinion]:
    """Those meant for `user`, and those whose partner is missing or has stayed away."""
    away = Q(second=None) | Q(created__lt=Now() - KEPT_FOR_PARTNER)
    return awaited().filter(Q(second=user) | away).exclude(first=user).order_by("pk")
