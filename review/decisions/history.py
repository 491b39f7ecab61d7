"""The append-only history of people's changes, and their undo."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.errors import UserError
from relations.models import Term, Triple
from review.decisions.updating import exclusively
from review.models import Change

Undo = Callable[[Change], None]
UNDO: dict[str, Undo] = {}


def record(
    user: User | None,
    action: str,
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


def undoes(action: str) -> Callable[[Undo], Undo]:
    """Registers how to take an action back. The function raises UserError when it is too late for that."""

    def register(function: Undo) -> Undo:
        UNDO[action] = function
        return function

    return register


def standing(*actions: str) -> QuerySet[Change]:
    """The changes of these kinds that have not been undone."""
    return Change.objects.filter(action__in=actions, undone_by=None)


def listed(changes: QuerySet[Change]) -> QuerySet[Change]:
    """Newest first, saying which are `undone` and which `undoable`, and without their bulky data."""
    undone = Exists(Change.objects.filter(undoes=OuterRef("pk")))
    marked = changes.annotate(undone=undone, undoable=Q(~undone, action__in=list(UNDO)))
    return marked.select_related("user").defer("data").order_by("-pk")


def check_undoable(change: Change) -> None:
    if Change.objects.filter(undoes=change).exists():
        raise UserError("That change has already been undone.")
    if change.action not in UNDO:
        raise UserError("That change cannot be undone.")


@exclusively()
def undo(change: Change, user: User | None) -> Change:
    check_undoable(change)
    UNDO[change.action](change)
    about = {"term_id": change.term_id, "other_term_id": change.other_term_id, "triple_id": change.triple_id}
    return Change.objects.create(user=user, action="undo", summary=f"Undid: {change.summary}", undoes=change, **about)
