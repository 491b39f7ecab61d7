"""What a person does with a card. Each action has a token from the browser, so sending it twice does it once."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from relations.lib.deadlocks import transactional
from relations.lib.errors import UserError
from relations.lib.prepared import prepared
from relations.models import Evidence, Status, Triple
from relations.models.triples import MACHINE_STATUSES
from relations.vocabulary import reads_as
from review.audit import asking
from review.decisions import votes
from review.decisions.gate import lock
from review.decisions.wording import Wording, wordings
from review.models import Skip, Vote
from review.queue import blindness, calibration, dealing, facts, overlap
from review.queue.preferences import Preferences
from review.queue.tickets import read_ticket

Purpose, Verdict = Vote.Purpose, Vote.Verdict
KINDS = ("accept", "reject", "fix", "add", "skip", "pass", "undo")


@dataclass(frozen=True)
class Deed:
    """One action on a card."""

    kind: str
    token: UUID  # for an undo, the token of the action to undo
    ticket: str
    seconds: float | None = None
    reason: str = ""
    comment: str = ""
    claim: facts.Claim | None = None  # for a fix or an addition


@transactional
def perform(hand: dealing.Hand, action: Deed) -> str:
    """Returns anything that the person should be told, since it is not what their page has said."""
    user, shown = hand.user, read_ticket(hand.user, action.ticket)
    dealt = shown["triple_id"]
    lock([dealt])  # a repeated request waits here, and then finds its token
    _follow_card(shown)
    if action.kind == "undo":
        _undo(user, action.token)
        dealing.take_back(hand, dealt)
        return ""
    if action.kind in ("skip", "pass"):
        _skip(user, shown["triple_id"], action)
        dealing.discard(user, dealt)
        return ""
    if Vote.objects.filter(token=action.token).exists():
        return ""
    if action.kind == "add":
        _add(user, shown, action)
        return ""
    dealing.discard(user, dealt)
    return _judge(user, shown, action)


@prepared
def _triples_of(evidence: Collection[int]) -> QuerySet:
    return Evidence.objects.filter(pk__in=evidence, triple__isnull=False).values_list("triple")


def _follow_card(shown: Wording) -> None:
    """Point `shown` at where its evidence is now: a merge or a refresh may have come since the card was dealt."""
    if found := _triples_of([shown["evidence_id"] or 0]):
        [(shown["triple_id"],)] = found
    elif Triple.objects.filter(pk=shown["triple_id"]).exists():
        shown["evidence_id"] = None
    else:
        raise UserError("This triple no longer exists.")


def _judge(user: User, shown: Wording, action: Deed) -> str:
    triple, notice = shown["triple_id"], ""
    claim = f"“{shown['subject_text']} {reads_as(shown['relation'], shown['object_text'])} {shown['object_text']}”"
    mended = facts.triple_of(action.claim, shown, is_fix=True) if action.kind == "fix" and action.claim else None
    if mended and mended.pk == triple:
        mended, notice = None, f"Your fix gives another name of the same term, so it was stored as accepting {claim}."
    purpose = _purpose(triple)
    vote = Vote(
        annotator_id=user.pk,
        verdict=Verdict.REJECT if action.kind == "reject" or mended else Verdict.ACCEPT,
        purpose=Purpose.AUDIT if asking.is_audit(triple) else purpose,  # an audit vote must never train a model
        independent=not _has_seen_others(user, triple, purpose),
        **_details(action),
        **shown,
    )
    replaced = votes.record([vote])
    if purpose == Purpose.OVERLAP and vote.independent:
        overlap.note_verdict(triple, user)
    if mended and action.claim:
        facts.accept(user, mended, action.claim, shown, fix_of=vote)
    if any(old.verdict != vote.verdict for old in replaced):
        return (
            f"You had given the opposite verdict on {claim} in another tab. "
            "This one replaces it; Undo brings the earlier one back."
        )
    return notice


def _has_seen_others(user: User, triple: int, purpose: str) -> bool:
    return purpose != Purpose.QUEUE and blindness.may_have_seen(user, triple)


@prepared
def _roles(triples: Collection[int]) -> QuerySet:
    in_round = Exists(calibration.open_triples().filter(triple=OuterRef("pk")))
    return Triple.objects.filter(pk__in=triples).values_list(in_round, "second_opinion", "lottery")


def _purpose(triple: int) -> str:
    ((in_round, has_first_verdict, lottery),) = _roles([triple])
    if in_round:
        return Purpose.CALIBRATION
    shared = has_first_verdict or overlap.is_drawn(lottery, Preferences.read().overlap)
    return Purpose.OVERLAP if shared else Purpose.QUEUE


def _details(action: Deed) -> dict:
    return {"token": action.token, "seconds": action.seconds, "reason": action.reason, "comment": action.comment}


def _add(user: User, shown: Wording, action: Deed) -> None:
    if action.claim:
        facts.accept(user, facts.triple_of(action.claim, shown), action.claim, shown, **_details(action))


def _skip(user: User, triple: int, action: Deed) -> None:
    fields = {"to_admin": action.kind == "pass", "comment": action.comment, "token": action.token}
    Skip.objects.update_or_create({**fields, "created": timezone.now()}, triple_id=triple, annotator=user)
    overlap.note_skip(triple, user)
    votes.recount([triple])


def _undo(user: User, token: UUID) -> None:
    if skip := Skip.objects.filter(annotator=user, token=token).first():
        skip.delete()
        votes.recount([skip.triple_id])
    elif vote := Vote.objects.filter(annotator=user, token=token, retracted=False).first():
        undone = [vote, *vote.fixes.all()]
        votes.retract([each.pk for each in undone])
        facts.withdraw([each for each in undone if each.purpose == Purpose.ADDED])
        if vote.independent and blindness.is_still_blind(vote):
            Vote.objects.filter(pk=vote.pk).update(independent=False)
            overlap.note_undo(vote.triple_id, user)


@transactional
def judge_by_id(user: User, verdicts: Sequence[tuple[int, str, str]]) -> int:
    """Each is a triple, a verdict and a comment. Stores all or none, and returns how many were new."""
    triples = [triple for triple, _, _ in verdicts]
    if repeated := [pk for pk, count in Counter(triples).items() if count > 1]:
        raise UserError(f"Triple {repeated[0]} comes twice. Give one verdict on each.")
    lock(triples)
    own = Vote.objects.filter(triple__in=triples, annotator=user, current=True)
    earlier = {vote.triple_id: vote for vote in own}
    if (
        closed := set(triples)
        - _open_to(user, triples)
        - {pk for pk in earlier if earlier[pk].purpose not in Vote.RULINGS}
    ):
        raise UserError(f"Triple {min(closed)} is not in your queue, so nothing was stored.")
    new = [each for each in verdicts if each[0] not in earlier or earlier[each[0]].verdict != each[1]]
    shown = wordings(triples)
    for triple, verdict, comment in new:
        dealing.discard(user, triple)
        Skip.objects.filter(triple=triple, annotator=user, to_admin=False).delete()
        _judge(user, shown[triple], Deed(verdict, uuid4(), "", comment=comment))
    return len(new)


def _open_to(user: User, triples: Collection[int]) -> set[int]:
    """Those that read as queued, and those that they have been dealt. An admin may also overrule the machine."""
    viewer, statuses = blindness.Viewer(user), MACHINE_STATUSES if user.is_staff else [Status.QUEUED]
    is_open = Q(Q(status__in=statuses) | Q(pk__in=viewer.waiting), withdrawn="") | Q(leases__annotator=user)
    return set(Triple.objects.filter(is_open, pk__in=triples).values_list("pk", flat=True))


@transactional
def judge_after_all(user: User, skip: Skip, verdict: str) -> None:
    """A verdict in place of the person's skip or pass. They have had time to look around, so it is not blind."""
    lock([skip.triple_id])
    if skip.to_admin and Triple.objects.get(pk=skip.triple_id).sent_back:
        raise UserError("That triple was sent back, and waits for an admin.")
    if not Skip.objects.filter(pk=skip.pk).delete()[0]:
        raise UserError("You have already dealt with that one.")
    purpose = Purpose.AUDIT if asking.is_audit(skip.triple_id) else Purpose.QUEUE
    votes.cast(user, skip.triple, verdict, purpose, independent=False, comment=skip.comment)


@transaction.atomic
def forget_skips(user: User) -> None:
    """Put a person's skipped cards back in their queue."""
    skips = Skip.objects.filter(annotator=user, to_admin=False)
    triples = list(skips.values_list("triple", flat=True))
    skips.delete()
    transaction.on_commit(lambda: asking.after_votes(triples))
