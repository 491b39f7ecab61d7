"""Merging and splitting terms, with their votes."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.models import Evidence, Origin, Term
from relations.terms import editing
from relations.terms.editing import Move
from review.curation.carrying import carry, carry_back, triple_ids
from review.curation.previews import SAMPLE_SIZE, Preview, sample
from review.curation.terms import A_KIND, candidates_of, is_taken, kept_by_people, reload_unmerged
from review.decisions import votes
from review.decisions.history import in_force, record
from review.decisions.updating import exclusively
from review.models import Action, Change, Vote

Claim = tuple[int, str, int]


def _check_usable(term: Term) -> None:
    reload_unmerged(term)
    if term.blocked:
        raise UserError(f"“{term}” is blocked. Unblock it first.")


def _check_mergeable(loser: Term, winner: Term) -> None:
    if loser == winner:
        raise UserError("A term cannot be merged into itself.")
    _check_usable(loser)
    _check_usable(winner)


def preview_merge(loser: Term, winner: Term) -> Preview:
    _check_mergeable(loser, winner)

    def merged(subject: int, relation: str, object: int) -> Claim:
        return winner.pk if subject == loser.pk else subject, relation, winner.pk if object == loser.pk else object

    fields = ("subject", "relation", "object")
    moving = [merged(*claim) for claim in candidates_of(loser).values_list(*fields)]
    loops = sum(subject == object for subject, _, object in moving)
    shared = len(set(moving) & set(candidates_of(winner).values_list(*fields)))
    verdicts = defaultdict(set)
    cast = Vote.objects.filter(triple__in=candidates_of(loser) | candidates_of(winner), current=True)
    for subject, relation, object, verdict in cast.values_list(*(f"triple__{field}" for field in fields), "verdict"):
        verdicts[merged(subject, relation, object)].add(verdict)
    clashes = sum(len(verdicts[claim]) > 1 for claim in set(moving))

    effects = [
        f"“{loser}” becomes another name for “{winner}”, in later builds too.",
        f"{counted(len(moving) - loops, 'triple')} will move, with every vote.",
    ]
    if shared:
        effects.append(f"“{winner}” already has {shared:,} of them. Each person will count once on those.")
    if loops:
        effects.append(f"Dropped, for linking the term to itself: {counted(loops, 'triple')}.")
    if loser.kind != winner.kind:
        outcome = f"stay {A_KIND[winner.kind]}" if "kind" in winner.edited else "get its kind from the mentions of both"
        effects.append(f"“{loser}” is {A_KIND[loser.kind]} and “{winner}” is not. The merged term will {outcome}.")
    warning = f"Verdicts conflict on {counted(clashes, 'triple')}, which may need adjudication." if clashes else ""
    return Preview(f"Merge “{loser}” into “{winner}”?", "Merge", effects, warning, sample(candidates_of(loser)))


@exclusively
def merge(user: User, loser: Term, winner: Term) -> Change:
    _check_mergeable(loser, winner)
    summary, had_document = f"Merged “{loser}” into “{winner}”", bool(winner.title)
    moves = editing.merge(loser, winner)
    receipt = carry(moves, whole=True)
    # People outrank the withdrawal of "X is a X", so one that they had accepted takes a ruling.
    loops = votes.decide_many(user, kept_by_people(winner).filter(subject=winner, object=winner), Vote.Verdict.REJECT)
    data: dict[str, Any] = {"moves": moves, "receipt": receipt, "loops": loops, "had_page": had_document}
    return record(user, Action.MERGE, summary, term=winner, other_term=loser, latest=editing.latest_evidence(), **data)


def undo_merge(change: Change) -> None:
    winner, loser = _terms_of(change)
    moves = _moves_to_reverse(change)
    votes.retract(change.data["loops"])
    if loser.title and winner.title == loser.title and not change.data["had_page"]:
        Term.objects.filter(pk=winner.pk).update(title="", document=None)
    carry_back(editing.unmerge(loser, moves, change.data.get("latest", 0)), change)


def mentions_of(term: Term) -> QuerySet[Evidence]:
    """The sentences that name the term, which a split can choose from."""
    return Evidence.objects.filter(triple__in=candidates_of(term), document__isnull=False)


def _check_splittable(term: Term, evidence: Collection[int], label: str) -> QuerySet[Evidence]:
    _check_usable(term)
    moving = mentions_of(term).filter(pk__in=evidence)
    if not moving.exists():
        raise UserError("Choose the mentions that mean something else.")
    if (
        not Evidence.objects.filter(triple__in=candidates_of(term))
        .exclude(pk__in=moving)
        .exclude(origin=Origin.NAMES)
        .exists()
    ):
        raise UserError(f"That would leave “{term}” with no mention. Rename it instead.")
    if is_taken(label):
        raise UserError(f"A term is already called “{label}”. Split under another label, then merge into that term.")
    return moving


def preview_split(term: Term, evidence: Collection[int], label: str) -> Preview:
    moving = _check_splittable(term, evidence, label)
    cast = Vote.objects.filter(evidence__in=moving, current=True).count()
    effects = [
        f"{counted(moving.count(), 'statement')} will move to the new term, and stay there in later builds.",
        f"A vote goes with the sentence that its annotator saw: {counted(cast, 'vote')} will move.",
    ]
    shown = list(moving.select_related("document").order_by("document__title", "pk")[:SAMPLE_SIZE])
    return Preview(f"Split “{label}” from “{term}”?", "Split", effects, evidence=shown)


@exclusively
def split(user: User, term: Term, evidence: Collection[int], label: str) -> Change:
    moving = _check_splittable(term, evidence, label)
    new, moves = editing.split(term, list(moving.values_list("pk", flat=True)), label)
    summary = f"Split “{label}” from “{term}”"
    data: dict[str, Any] = {"moves": moves, "receipt": carry(moves, whole=False), "latest": editing.latest_evidence()}
    return record(user, Action.SPLIT, summary, term=new, other_term=term, **data)


def undo_split(change: Change) -> None:
    new, old = _terms_of(change)
    carry_back(editing.unsplit(new, _moves_to_reverse(change), change.data.get("latest", 0)), change)
    # Its IRI may have been released, so it is merged away, not deleted. Its name must not stay on as an alias.
    Term.objects.filter(pk=new.pk).update(label=old.label, aliases=[], key=None)
    carry(editing.merge(new, old), whole=True)


def _terms_of(change: Change) -> tuple[Term, Term]:
    assert change.term and change.other_term
    return change.term, change.other_term


def _moves_to_reverse(change: Change) -> list[Move]:
    """Merges and splits that share a term or a triple can only be undone from the last to the first."""
    moves = _moves_of(change)
    check_nothing_builds_on(change, {change.term_id, change.other_term_id}, triple_ids(moves))
    return moves


def check_nothing_builds_on(change: Change, terms: set[int | None], triples: set[int]) -> None:
    for later in in_force(Action.MERGE, Action.SPLIT).filter(pk__gt=change.pk).order_by("-pk"):
        if terms & {later.term_id, later.other_term_id} or triples & triple_ids(_moves_of(later)):
            raise UserError(f"A later change builds on this one, so undo that first: {later.summary}.")


def _moves_of(change: Change) -> list[Move]:
    return [Move(*move) for move in change.data["moves"]]


def keep_apart(user: User, one: Term, other: Term) -> Change:
    """Dismisses a suggested merge."""
    return record(user, Action.KEEP_APART, f"Kept “{one}” and “{other}” apart", term=one, other_term=other)


def kept_apart() -> set[frozenset[int]]:
    """The pairs that an admin has told apart: dismissed, split, or merged and then unmerged."""
    parted = Q(action__in=(Action.KEEP_APART, Action.SPLIT), undone_by=None) | Q(
        action=Action.MERGE, undone_by__isnull=False
    )
    return {frozenset(pair) for pair in Change.objects.filter(parted).values_list("term", "other_term")}
