"""The append-only history of people's changes."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet

from relations.models import Term, Triple
from review.models import Action, Change


def record(
    user: User | None,
    action: Action,
    summary: str,
    *,
    term: Term | None = None,
    other_term: Term | None = None,
    triple: Triple | None = None,
    **data: Any,
) -> Change:
    """Call it in the transaction that makes the change. `data` is whatever JSON the action's undo needs."""
    return Change.objects.create(
        user=user, action=action, summary=summary, term=term, other_term=other_term, triple=triple, data=data
    )


def in_force(*actions: Action) -> QuerySet[Change]:
    """The changes of these kinds that have not been undone."""
    return Change.objects.filter(action__in=actions, undone_by=None)
