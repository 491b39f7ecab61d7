"""Which triples a person can be dealt. `triple` names the field of `rows` that holds the triple's id."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from review.models import Lease, Skip, Vote


def free(rows: QuerySet, user: int, taken: Collection[int], triple: str = "triple") -> QuerySet:
    held = Lease.objects.filter(triple=OuterRef(triple)).exclude(annotator=user)
    return rows.filter(~Exists(held)).exclude(**{f"{triple}__in": taken})


def unseen_by(user: int, rows: QuerySet, triple: str = "triple") -> QuerySet:
    """The rows whose triple the user has neither judged nor skipped."""
    judged = Vote.objects.filter(triple=OuterRef(triple), annotator=user, current=True)
    return not_skipped(user, rows.filter(~Exists(judged)), triple)


def not_skipped(user: int, rows: QuerySet, triple: str) -> QuerySet:
    return rows.filter(~Exists(Skip.objects.filter(triple=OuterRef(triple), annotator=user)))
