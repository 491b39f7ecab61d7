"""Casting, retracting and moving votes. Each function re-gates what it touches, and none deletes a vote."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet

from relations.lib.batches import batches
from relations.models import Triple
from review.decisions.gate import IDS_A_QUERY, lock, regate_locked
from review.decisions.updating import update_after_verdicts
from review.decisions.wording import wordings
from review.models import Skip, Vote

Purpose = Vote.Purpose
Receipt = dict[str, Any]  # JSON that says how to reverse a change
OPPOSITES = "Gave opposite verdicts on two wordings that are now one triple."
NOT_BLIND = (*Vote.RULINGS, Purpose.ADDED)


@transaction.atomic(savepoint=False)
def record(votes: Sequence[Vote]) -> list[Vote]:
    """Save new votes, at most one for each person and triple. Returns those that they replaced.

    Each replaces its person's earlier verdict, and a ruling replaces earlier rulings. Only a person's first verdict
    on a triple stays independent.
    """
    triples = {vote.triple_id for vote in votes}
    lock(triples)
    earlier = defaultdict(list)
    for old in Vote.objects.filter(triple__in=triples):
        if old.independent or not old.retracted:
            earlier[old.triple_id].append(old)
    replaced = []
    for vote in votes:
        vote.independent = vote.independent and _is_first_and_blind(vote, earlier[vote.triple_id])
        replaced += [(old, vote) for old in earlier[vote.triple_id] if _replaces(vote, old)]
    if replaced:
        Vote.objects.filter(pk__in=[old.pk for old, _ in replaced]).update(current=False)
    Vote.objects.bulk_create(votes)
    for old, vote in replaced:
        old.replaced_by = vote
    if replaced:
        Vote.objects.bulk_update([old for old, _ in replaced], ["replaced_by"], batch_size=200)
    recount(triples)
    return [old for old, _ in replaced]


def _is_first_and_blind(vote: Vote, earlier: list[Vote]) -> bool:
    if vote.purpose in NOT_BLIND or any(old.annotator_id == vote.annotator_id for old in earlier):
        return False
    # Until a triple was sent back, anyone could read its votes on its document.
    sent_back = any(not (old.current or old.retracted or old.replaced_by_id) for old in earlier)
    return vote.purpose == Purpose.IMPORT or not sent_back


def _replaces(new: Vote, old: Vote) -> bool:
    both_rule = new.purpose in Vote.RULINGS and old.purpose in Vote.RULINGS
    return old.current and (old.annotator_id == new.annotator_id or both_rule)


def recount(triples: Collection[int]) -> None:
    """Re-gate locked triples whose votes or skips have changed, and see to what follows from that."""
    if triples:
        regate_locked(triples)
        # After the commit, since it touches other triples. Should it fail, the vote stands and a build catches up.
        transaction.on_commit(lambda: update_after_verdicts(triples), robust=True)


def cast(user: User, triple: Triple, verdict: str, purpose: str = Purpose.QUEUE, **fields: Any) -> Vote:
    """One verdict on a triple as it now reads. Pass `independent=False` if the person has seen others' votes."""
    vote = Vote(annotator=user, verdict=verdict, purpose=purpose, **{**wordings([triple.pk])[triple.pk], **fields})
    record([vote])
    return vote


@transaction.atomic
def decide_many(user: User, triples: QuerySet[Triple], verdict: str, purpose: str = Purpose.BULK) -> list[int]:
    """One verdict on many triples. Returns the ids of the votes, for `retract`."""
    made: list[int] = []
    for some in batches(list(triples.order_by("pk").values_list("pk", flat=True)), IDS_A_QUERY):
        votes = [Vote(annotator=user, verdict=verdict, purpose=purpose, **shown) for shown in wordings(some).values()]
        record(votes)
        made += [vote.pk for vote in votes]
    return made


@transaction.atomic
def retract(vote_ids: Collection[int]) -> None:
    """Undo these votes. Those that they replaced count again."""
    for some in batches(vote_ids, IDS_A_QUERY):
        votes = Vote.objects.filter(pk__in=some)
        triples = set(votes.values_list("triple", flat=True))
        lock(triples)
        replaced = Vote.objects.filter(replaced_by__in=votes.filter(current=True), retracted=False)
        restored = list(replaced.values_list("pk", flat=True))
        # What a vote replaced now waits on the vote that replaced it in turn.
        for pk, successor in votes.filter(current=False, replaced_by__isnull=False).values_list("pk", "replaced_by"):
            Vote.objects.filter(replaced_by=pk).update(replaced_by=successor)
        votes.update(current=False, retracted=True)
        recount(triples | _restore(restored))


def _restore(vote_ids: Collection[int]) -> set[int]:
    """Make votes current again, unless their person has voted anew. Returns their triples."""
    votes = Vote.objects.filter(pk__in=vote_ids, retracted=False).order_by("created", "pk")
    latest = {(triple, person): pk for pk, triple, person in votes.values_list("pk", "triple", "annotator")}
    triples = {triple for triple, _ in latest}
    taken = set(Vote.objects.filter(triple__in=triples, current=True).values_list("triple", "annotator"))
    free = [pk for place, pk in latest.items() if place not in taken]
    Vote.objects.filter(pk__in=free).update(current=True, replaced_by=None)
    return triples


@transaction.atomic
def send_back(triple: Triple, appellant: int | None = None, comment: str = "") -> Receipt:
    """Return a triple to the queue or, for an `appellant`, to an admin. Its votes are kept, but no longer count."""
    lock([triple.pk])
    ended = list(triple.votes.filter(current=True).values_list("pk", flat=True))
    Vote.objects.filter(pk__in=ended).update(current=False)
    passes = list(Skip.objects.filter(triple=triple, to_admin=True).values_list("annotator", "comment"))
    Skip.objects.filter(triple=triple).delete()
    newly = Triple.objects.filter(pk=triple.pk, sent_back=False).update(sent_back=True)
    if appellant:
        _refer(triple.pk, appellant, f"Sent back after a ruling. {comment}".strip())
    recount([triple.pk])
    return {"triple": triple.pk, "votes": ended, "was_sent_back": not newly, "passes": passes, "appellant": appellant}


@transaction.atomic
def undo_send_back(receipt: Receipt) -> None:
    lock([receipt["triple"]])
    Triple.objects.filter(pk=receipt["triple"]).update(sent_back=receipt["was_sent_back"])
    Skip.objects.filter(triple=receipt["triple"], annotator=receipt.get("appellant"), to_admin=True).delete()
    for person, comment in receipt.get("passes", ()):
        _refer(receipt["triple"], person, comment)
    recount({receipt["triple"]} | _restore(receipt["votes"]))


@transaction.atomic
def move_votes(destinations: dict[int, int]) -> Receipt:
    """Move each vote (by id) to another triple (by id).

    A person with two votes on one triple counts once, by the later. If the two differ, the triple goes to an admin.
    """
    moving = Vote.objects.filter(pk__in=destinations)
    origins = dict(moving.values_list("pk", "triple"))
    triples = {*origins.values(), *destinations.values()}
    lock(triples)
    receipt: Receipt = {"origins": list(origins.items()), "ended": [], "referrals": []}
    kept: dict[tuple[int, int], Vote] = {}
    for vote in Vote.objects.filter(triple__in=triples, current=True).order_by("-created", "-pk"):
        triple = destinations.get(vote.pk, vote.triple_id)
        later = kept.setdefault((triple, vote.annotator_id), vote)
        if later is not vote:
            receipt["ended"].append(vote.pk)
        if later.verdict != vote.verdict:
            receipt["referrals"].append(_refer(triple, vote.annotator_id, OPPOSITES).pk)
    # Ended while they move: two of one person's votes may pass through the same triple.
    carried = [vote.pk for vote in kept.values() if vote.pk in destinations]
    Vote.objects.filter(pk__in=receipt["ended"] + carried).update(current=False)
    for pk, triple in destinations.items():
        Vote.objects.filter(pk=pk).update(triple=triple)
    Vote.objects.filter(pk__in=carried).update(current=True)
    recount(triples)
    return receipt


def _refer(triple: int, person: int, comment: str) -> Skip:
    why = {"to_admin": True, "comment": comment}
    return Skip.objects.update_or_create(why, triple_id=triple, annotator_id=person)[0]


@transaction.atomic
def undo_move(receipt: Receipt) -> None:
    Skip.objects.filter(pk__in=receipt["referrals"]).delete()
    move_votes(dict(receipt["origins"]))
    recount(_restore(receipt["ended"]))


def follow_evidence(merged: dict[int, int] | None = None) -> Receipt:
    """Move every vote to the triple that its evidence now belongs to.

    `merged` maps old triple ids to new ones, for the votes whose evidence is gone.
    """
    orphans = Vote.objects.filter(triple__in=list(merged or {})).values_list("pk", "triple")
    strayed = Vote.objects.filter(evidence__triple__isnull=False).exclude(evidence__triple=F("triple"))
    destinations = {pk: merged[triple] for pk, triple in orphans} if merged else {}
    return move_votes(destinations | dict(strayed.values_list("pk", "evidence__triple")))
