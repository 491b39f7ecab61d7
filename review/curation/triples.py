"""Rulings on one triple or a whole list, and sending a fact back to review."""

from django.contrib.auth.models import User
from django.db.models import QuerySet

from relations.lib.counting import counted
from relations.lib.deadlocks import transactional
from relations.lib.errors import UserError
from relations.models import Status, Triple
from relations.models.triples import IN_ONTOLOGY, MACHINE_STATUSES
from relations.vocabulary import reads_as
from review.curation.identity import check_nothing_builds_on
from review.curation.previews import Preview, by_status, sample, status_words
from review.decisions import votes
from review.decisions.gate import lock
from review.decisions.history import record
from review.decisions.updating import exclusively
from review.models import Action, Change, Vote
from review.queue.blindness import Viewer

# A decision is one transaction, and on SQLite annotators' votes wait for it.
MOST_AT_ONCE = 50_000
OUTCOME: dict[str, Status] = {Vote.Verdict.ACCEPT: Status.ACCEPTED, Vote.Verdict.REJECT: Status.REJECTED}


def in_words(triple: Triple) -> str:
    return f"“{triple.subject} {reads_as(triple.relation, triple.object.label)} {triple.object}”"


def _about(triple: Triple) -> dict:
    return {"triple": triple, "term": triple.subject, "other_term": triple.object}


def to_decide(listed: QuerySet[Triple], verdict: str, overrule: bool) -> QuerySet[Triple]:
    """Those of a list that a bulk decision changes. People's verdicts stand unless the admin overrules them."""
    changed = listed.exclude(status=OUTCOME[verdict]) if overrule else listed.filter(status__in=MACHINE_STATUSES)
    return changed.filter(withdrawn="") if verdict == Vote.Verdict.ACCEPT else changed


def preview_decide(listed: QuerySet[Triple], verdict: str, overrule: bool, filter_words: str) -> tuple[Preview, int]:
    """Also gives the number of triples, which `decide` then holds the list to."""
    triples = to_decide(listed, verdict, overrule)
    counts = by_status(triples)
    size, left = sum(counts.values()), listed.count() - sum(counts.values())
    _check_size(size)
    effects = [
        f"Filter: {filter_words}.",
        f"{status_words(counts)} will be {verdict}ed in your name.",
        "Bulk decisions do not count towards annotators’ agreement.",
    ]
    if left:
        effects.insert(2, f"Left as they are, being already decided: {counted(left, 'triple')}.")
    held = triples.exclude(hold="").count() if verdict == Vote.Verdict.ACCEPT else 0
    warning = f"A check holds {counted(held, 'triple')} here, for a cycle or a conflict." if held else ""
    label = f"{verdict.capitalize()} {counted(size, 'triple')}"
    return Preview(f"{label}?", label if size else "", effects, warning, sample(triples)), size


def _check_size(size: int) -> None:
    if size > MOST_AT_ONCE:
        raise UserError(
            f"The list has {size:,} triples, and at most {MOST_AT_ONCE:,} can be decided at once. Narrow it."
        )


@exclusively
def decide(user: User, triples: QuerySet[Triple], verdict: str, previewed: int, filter_words: str) -> Change:
    size = triples.count()
    _check_size(size)
    # It may shrink, as annotators work through it. But what was never previewed is not decided.
    if size > previewed:
        raise UserError(f"The list has grown from {previewed:,} to {size:,} triples since the preview. Check it again.")
    if not size:
        raise UserError("The list has no triple left to decide.")
    made = votes.decide_many(user, triples, verdict)
    return record(
        user, Action.DECIDE, f"{verdict.capitalize()}ed {counted(len(made), 'triple')} ({filter_words})", votes=made
    )


def preview_rule(triple: Triple, verdict: str) -> Preview:
    effects = ["Your ruling outranks the model and any other verdict."]
    return Preview(f"{verdict.capitalize()} {in_words(triple)}?", verdict.capitalize(), effects, triples=[triple.pk])


@transactional
def rule(user: User, triple: Triple, verdict: str, comment: str = "") -> Change:
    _lock_and_reload(triple)
    if triple.status == OUTCOME[verdict]:
        raise UserError(f"{in_words(triple)} is already {verdict}ed.")
    if triple.withdrawn and verdict == Vote.Verdict.ACCEPT:
        raise UserError(f"{in_words(triple)} is no longer a candidate: {triple.get_withdrawn_display()}")
    vote = votes.cast(user, triple, verdict, Vote.Purpose.ADJUDICATION, comment=comment)
    return record(
        user, Action.DECIDE, f"{verdict.capitalize()}ed {in_words(triple)}", votes=[vote.pk], **_about(triple)
    )


@transactional
def adjudicate(user: User, triple: Triple, verdict: str, comment: str = "") -> Change:
    """A ruling from the list of disputes, which another admin may have settled meanwhile."""
    _lock_and_reload(triple)
    if triple.status != Status.DISPUTED:
        raise UserError(f"That triple is no longer disputed: it is {triple.get_status_display().lower()}.")
    return rule(user, triple, verdict, comment)


@transactional
def change_verdict(user: User, earlier: Vote, verdict: str) -> None:
    lock([earlier.triple_id])
    current = Vote.objects.filter(triple=earlier.triple_id, annotator=user, current=True).first()
    if not current:
        raise UserError("That verdict no longer counts: the triple was sent back or ruled on since.")
    if current.purpose in Vote.RULINGS and not user.is_staff:
        raise UserError("That was a ruling, which only an admin can change.")
    if current.verdict == verdict:
        return
    if current.purpose in Vote.RULINGS:
        rule(user, current.triple, verdict)
    else:
        remarks = {"reason": current.reason, "comment": current.comment, "fix_of_id": current.fix_of_id}
        changed = votes.cast(user, current.triple, verdict, current.purpose, independent=False, **remarks)
        current.fixes.update(fix_of=changed)


def undo_decision(change: Change) -> None:
    votes.retract(change.data["votes"])


def may_send_back(user: User, status: str) -> bool:
    """Anyone may question a fact. Only an admin may reopen what is not in the ontology."""
    return status in IN_ONTOLOGY or (user.is_staff and status != Status.QUEUED)


@transactional
def send_back(user: User, triple: Triple, comment: str = "") -> Change:
    _lock_and_reload(triple)
    if not may_send_back(user, Viewer(user).status_of(triple)):
        raise UserError(f"{in_words(triple)} is not in the ontology, so there is nothing to send back.")
    appellant = user.pk if _is_an_appeal(user, triple) else None
    summary = f"Sent {in_words(triple)} back to {'an admin' if appellant else 'review'}" + f": {comment}" * bool(
        comment
    )
    return record(
        user, Action.SEND_BACK, summary, receipt=votes.send_back(triple, appellant, comment), **_about(triple)
    )


def _is_an_appeal(user: User, triple: Triple) -> bool:
    """Or one annotator's next verdict would overturn an admin's."""
    current = set(triple.votes.filter(current=True).values_list("annotator", "purpose"))
    purposes, has_voted = {purpose for _, purpose in current}, any(person == user.pk for person, _ in current)
    return not user.is_staff and (
        Vote.Purpose.ADJUDICATION in purposes or (Vote.Purpose.BULK in purposes and has_voted)
    )


def undo_send_back(change: Change) -> None:
    check_nothing_builds_on(change, set(), {change.data["receipt"]["triple"]})
    votes.undo_send_back(change.data["receipt"])


def _lock_and_reload(triple: Triple) -> None:
    # A double click then waits here, and finds the first click's result.
    lock([triple.pk])
    triple.refresh_from_db()
