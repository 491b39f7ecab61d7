"""Listing and undoing changes."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.errors import UserError
from review.audit import thresholds
from review.curation import additions, excluding, identity, scoping, terms, triples
from review.decisions.updating import exclusively
from review.models import Action, Change, Vote
from review.queue import guideline

# Each raises UserError when it is too late to take the change back.
UNDO: dict[str, Callable[[Change], None]] = {
    Action.EDIT: terms.undo_edit,
    Action.ADD_FACT: additions.undo_add_fact,
    Action.ADD_SYNONYM: additions.undo_add_synonym,
    Action.BLOCK: terms.undo_block,
    Action.MERGE: identity.undo_merge,
    Action.SPLIT: identity.undo_split,
    Action.KEEP_APART: lambda change: None,  # the history is its only record, so marking it undone is enough
    Action.EXCLUDE: excluding.undo_exclude,
    Action.DECIDE: triples.undo_decision,
    Action.SEND_BACK: triples.undo_send_back,
    Action.SCOPE: scoping.undo_scope,
    Action.THRESHOLD: thresholds.undo_change,
    Action.GUIDELINE: guideline.undo_rewrite,
}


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


@exclusively
def undo(change: Change, user: User | None) -> Change:
    check_undoable(change)
    UNDO[change.action](change)
    about = {"term_id": change.term_id, "other_term_id": change.other_term_id, "triple_id": change.triple_id}
    return Change.objects.create(
        user=user, action=Action.UNDO, summary=f"Undid: {change.summary}", undoes=change, **about
    )


def undo_ruling(ruling: Vote, user: User) -> Change:
    made = Change.objects.filter(action=Action.DECIDE, user=ruling.annotator, triple__isnull=False)
    return undo(made.get(data__votes__0=ruling.pk), user)
