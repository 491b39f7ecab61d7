"""When evidence moves to other triples, what people said about it goes along."""

from collections.abc import Sequence

from django.db.models import Q

from relations.lib.bulk import among
from relations.models import Triple
from relations.terms.editing import Move
from relations.terms.triples import ends_of
from review.decisions import votes
from review.decisions.history import in_force
from review.decisions.updating import update
from review.models import Action, Change, Skip, Vote


def triple_ids(moves: Sequence[Move]) -> set[int]:
    return {triple for move in moves for triple in (move.old, move.new)}


def carry(moves: Sequence[Move], *, whole: bool) -> votes.Receipt:
    """With `whole`, the old triples are given up, so even the votes whose evidence is gone go along."""
    olds = [move.old for move in moves]
    passed_on = Skip.objects.filter(to_admin=True).values("triple")
    questioned = among(Triple.objects.filter(Q(sent_back=True) | Q(pk__in=passed_on)), "pk", olds)
    receipt = {
        "sent_back": _send_back_heirs(moves, set(questioned.values_list("pk", flat=True))),
        "votes": votes.follow_evidence({move.old: move.new for move in moves} if whole else None),
    }
    _update(moves)
    return receipt


def carry_back(moves: Sequence[Move], change: Change) -> None:
    """`moves` reversed `change`. What people have said since then goes back with the evidence too."""
    receipt = change.data["receipt"]
    sent_back_since = set(in_force(Action.SEND_BACK).filter(pk__gt=change.pk).values_list("triple", flat=True))
    Triple.objects.filter(pk__in=set(receipt["sent_back"]) - sent_back_since).update(sent_back=False)
    _send_back_heirs(moves, sent_back_since)
    votes.undo_move(receipt["votes"])
    _follow_later_votes(moves, change)
    _update(moves)


def _update(moves: Sequence[Move]) -> None:
    """With its mentions a term may have changed its kind, which outdates the other triples that point at it."""
    moved = triple_ids(moves)
    ends = ends_of(among(Triple.objects.all(), "pk", moved))
    outdated = among(Triple.objects.filter(outdated=True).values_list("pk", flat=True), "object", ends)
    update(among(Triple.objects.all(), "pk", moved.union(outdated)))


def _follow_later_votes(moves: Sequence[Move], change: Change) -> None:
    votes.follow_evidence()
    # One whose sentence has gone since would be left on a triple that nothing states.
    homes = {move.old: move.new for move in moves}
    later = among(
        Vote.objects.filter(triple__evidence=None, created__gt=change.created, retracted=False), "triple", homes
    )
    votes.move_votes({pk: homes[triple] for pk, triple in later.values_list("pk", "triple")})


def _send_back_heirs(moves: Sequence[Move], questioned: set[int]) -> list[int]:
    """The machine must not accept, under another name, what a person questioned. Returns the triples newly marked."""
    heirs = Triple.objects.filter(pk__in={move.new for move in moves if move.old in questioned}, sent_back=False)
    marked = list(heirs.values_list("pk", flat=True))
    heirs.update(sent_back=True)
    return marked
