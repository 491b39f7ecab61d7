"""The audit's guarantee when people skip, and cards hold several claims, through the product's own dealing."""

import random
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction

from benchmarks.harness import Bench
from benchmarks.large_workspace import fill
from classifiers.statistics.certification import MAIN_LOOK
from relations.models import Triple
from review.audit import asking, thresholds
from review.audit.reports import report_of
from review.decisions.votes import decide_many
from review.models import Audit, Lease, Skip, Vote
from review.queue.dealing import Hand, deal

RUNS, CANDIDATES = 100, 12_000
RIGHT = 0.895  # at every score, so that any certificate of 90% is a miss
SKIPPED = 0.2  # of the wrong ones only, which would flatter an audit that left skips out


def run(bench: Bench) -> None:
    fill(bench.scaled(CANDIDATES))
    Audit.objects.exclude(threshold__lane="isa", side="accept").delete()
    team, runs = [User.objects.create_user(name) for name in ("one", "other")], bench.scaled(RUNS)
    asking.set_usual_share(1)
    missed = sum(_is_certified(team, random.Random(seed)) for seed in range(runs))
    work = f"Wrong certificates after {MAIN_LOOK} audit votes, with skips and grouped cards"
    bench.report(work, f"{missed} of {runs} runs", "at most 5%", missed <= 0.05 * runs)


@transaction.atomic
def _is_certified(team: list[User], lots: random.Random) -> bool:
    thresholds.tune("isa", "accept", None)
    user, bystander = team
    decide_many(
        bystander, Triple.objects.filter(pk=Triple.objects.filter(lane="usedFor")[0].pk), "accept", Vote.Purpose.QUEUE
    )
    while (report := report_of("isa", "accept")).votes_needed and report.audit.judged < MAIN_LOOK:
        dealt = [pk for card in deal(Hand(user, uuid4()), want=25)[1] for pk in card.triples]
        wrong = {pk for pk in dealt if lots.random() > RIGHT}
        skipped = {pk for pk in wrong if lots.random() < SKIPPED}
        Skip.objects.bulk_create(Skip(triple_id=pk, annotator=user) for pk in skipped)
        for verdict, some in (("accept", set(dealt) - wrong), ("reject", wrong - skipped)):
            decide_many(user, Triple.objects.filter(pk__in=some), verdict, Vote.Purpose.AUDIT)
        asking.after_votes(dealt)
        Lease.objects.all().delete()
    transaction.set_rollback(True)
    return report.standing == "certified"
