"""Simulated time to gain the facts that are not auto-accepted, through the product's own dealing and cards."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.html import strip_tags

from benchmarks.harness import Bench
from benchmarks.simulated import Answers, build_workspace
from ontology_builder.services.core import use_core
from ontology_builder.web.queue.cards import cards
from relations.models import Triple
from relations.models.triples import ACCEPTED
from relations.ontology.walking import above, below, ids_in
from review.audit.thresholds import stop_rejecting
from review.decisions.updating import update_after_verdicts
from review.decisions.votes import decide_many
from review.models import Audit, Lease, Vote
from review.queue.dealing import Hand, deal
from review.queue.preferences import Preferences

SECONDS_A_WORD, SECONDS_A_KEY = 60 / 250, 0.5
FIRST_VERDICTS = 200
LINKS = ACCEPTED.filter(relation="isa")
# The wording that every card of a kind repeats.
UNREAD = re.compile(
    r"<cite>.*?</cite>|<h2>Which of these are right.</h2>|One claim.*?if any\.|No page states this[^<]*", re.DOTALL
)


class Step(NamedTuple):
    seconds: float
    verdicts: dict[int, bool]


def run(bench: Bench) -> None:
    answers, user = build_workspace(bench), User.objects.create_user("simulated")
    settled = {order: _settled(user, answers, order) for order in ("valuable", "likeliest")}
    for kind, ours, likeliest in zip(("settled", "let in"), settled["valuable"], settled["likeliest"], strict=True):
        result = f"{ours:,} against {likeliest:,} for likeliest first: {ours / max(likeliest, 1):.1f} times"
        bench.report(f"Facts {kind} by the first {FIRST_VERDICTS} verdicts", result, "3 times", ours >= 3 * likeliest)

    now = _hours(user, answers, Preferences(overlap=0))
    use_core(None, shipped=False)
    stop_rejecting(None)
    plain = _hours(user, answers, Preferences("likeliest", overlap=0, grouped=False))
    for share, hours in now.items():
        result = f"{hours:.1f} hours against {plain[share]:.1f}: {hours / plain[share]:.2f}"
        bench.report(f"Time to gain {share:.0%} of the rest", result, "at most 0.5", hours <= plain[share] / 2)


@contextmanager
def _rehearsal(preferences: Preferences) -> Iterator[None]:
    """With no audit, and taken back afterwards."""
    with transaction.atomic():
        preferences.write()
        Audit.objects.all().delete()
        yield
        transaction.set_rollback(True)


def _steps(user: User, answers: Answers) -> Iterator[Step]:
    """Each is yielded before its verdicts are cast. A backbone link is right as often as its score says."""
    hand, lots = Hand(user, uuid4()), random.Random(0)
    while dealt := deal(hand, want=1)[1]:
        scores = dict(Triple.objects.filter(pk__in=dealt[0].triples).values_list("pk", "score"))
        verdicts = {pk: answers.right.get(pk, lots.random() < score) for pk, score in scores.items()}
        html = cards(user, dealt)[0]["html"]
        is_single = len(verdicts) == 1
        words = len(
            strip_tags(UNREAD.sub(" ", html.partition("</blockquote>")[0] if is_single else _once(html))).split()
        )
        yield Step(words * SECONDS_A_WORD + (1 if is_single else 1 + sum(verdicts.values())) * SECONDS_A_KEY, verdicts)
        for verdict, is_right in (("accept", True), ("reject", False)):
            chosen = Triple.objects.filter(pk__in=[pk for pk in verdicts if verdicts[pk] == is_right])
            decide_many(user, chosen, verdict, Vote.Purpose.QUEUE)
        update_after_verdicts(list(verdicts))
        Lease.objects.all().delete()


def _once(html: str) -> str:
    """A class card shows its class only in the heading."""
    return re.sub(r'(class="claim member">.*?</mark>).*?</label>', r"\1", html)


def _hours(user: User, answers: Answers, preferences: Preferences) -> dict[float, float]:
    """Until half, and four fifths, of the gold's facts that are candidates but not auto-accepted are in."""
    accepted = ACCEPTED.values_list("pk", flat=True)
    wanted = set().union(*answers.facts.values()).difference(*(answers.facts.get(pk, ()) for pk in accepted))
    gained: set[tuple[str, int]] = set()
    hours, reached = 0.0, dict.fromkeys((0.5, 0.8), float("inf"))
    with _rehearsal(preferences):
        for seconds, verdicts in _steps(user, answers):
            hours += seconds / 3600
            gained |= wanted.intersection(fact for pk in verdicts if verdicts[pk] for fact in answers.facts.get(pk, ()))
            reached = {
                share: min(at, hours) if len(gained) >= share * len(wanted) else at for share, at in reached.items()
            }
            if max(reached.values()) <= hours:
                break
    return reached


def _settled(user: User, answers: Answers, order: str) -> tuple[int, int]:
    """The facts, stated and inferred, that the verdicts let in or keep out; and those that they let in."""
    total = gained = given = 0
    with _rehearsal(Preferences(order, overlap=0)):
        for _, verdicts in _steps(user, answers):
            for triple in Triple.objects.filter(pk__in=list(verdicts)[: FIRST_VERDICTS - given]):
                others = LINKS.exclude(pk=triple.pk)
                new = ids_in(above([triple.object_id], others)) - ids_in(above([triple.subject_id], others))
                facts = len(ids_in(below([triple.subject_id], others))) * (len(new) if triple.relation == "isa" else 1)
                total, gained = total + facts, gained + facts * verdicts[triple.pk]
            if (given := given + len(verdicts)) >= FIRST_VERDICTS:
                break
    return total, gained
