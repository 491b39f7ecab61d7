"""Right facts gained against votes spent, with one simulated annotator who answers from the gold."""

import random
from itertools import accumulate
from pathlib import Path

from django.contrib.auth.models import User

from benchmarks.harness import Bench
from benchmarks.simulated import build_workspace
from relations.models import Status, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.values.vocabulary import RELATIONS
from review.audit import asking
from review.audit.reports import reports
from review.decisions.votes import decide_many
from review.models import Vote
from tests.support.processes import ROOT

STEP = 20  # votes between two readings
PLOT = ROOT / "docs" / "votes-spent.svg"
STATED = Triple.objects.filter(lane__in=RELATIONS, withdrawn="")

Curve = list[tuple[int, int]]  # votes spent, and right facts in the ontology


def run(bench: Bench) -> None:
    right = build_workspace(bench).right
    likeliest = list(STATED.order_by("-score", "lottery").values_list("pk", flat=True))
    shuffled = random.Random(0).sample(likeliest, len(likeliest))
    gated, precisions = _with_thresholds(right)
    curves = {
        "Thresholds, audit and queue": gated,
        "Reviewing everything, likeliest first": _reviewing(likeliest, right),
        "Reviewing everything, in any order": _reviewing(shuffled, right),
    }
    total = sum(right[pk] for pk in likeliest)
    bench.report("Candidates", f"{len(likeliest):,}, of which {total:,} are right")
    for name, curve in curves.items():
        after = ", ".join(f"{_facts_after(curve, votes):,}" for votes in (0, 500, 2000))
        needed = ", ".join(f"{_votes_for(curve, share * total):,}" for share in (0.5, 0.8, 0.9))
        bench.report(name, f"right facts after 0, 500, 2,000 votes: {after}; votes for 50%, 80%, 90% of them: {needed}")
    bench.report(
        "Precision of the gated ontology", f"{precisions[0]:.1%} at first, {min(precisions):.1%} at its lowest"
    )
    ended = (f"{each.lane} {each.shown_score} ({each.standing})" for each in reports() if each.lane in RELATIONS)
    audit_votes = Vote.objects.filter(purpose=Vote.Purpose.AUDIT).count()
    bench.report("At the end", f"{gated[-1][0]:,} votes, {audit_votes:,} of them audit votes; {', '.join(ended)}")
    _plot(curves, PLOT if bench.scale == 1 else bench.folder / PLOT.name)


def _with_thresholds(right: dict[int, bool]) -> tuple[Curve, list[float]]:
    """Through the product's own gate and audit, with default settings, until nothing is left to ask."""
    annotator, curve, precisions, spent = User.objects.create_user("simulated"), [], [], 0
    while True:
        accepted = [right[pk] for pk in STATED.filter(status__in=IN_ONTOLOGY).values_list("pk", flat=True)]
        curve.append((spent, sum(accepted)))
        precisions.append(sum(accepted) / max(len(accepted), 1))
        if not (cards := _next_cards()):
            return curve, precisions
        groups: dict[tuple[str, str], list[int]] = {}
        for pk in cards:
            verdict = Vote.Verdict.ACCEPT if right[pk] else Vote.Verdict.REJECT
            groups.setdefault((verdict, Vote.Purpose.AUDIT if asking.is_audit(pk) else Vote.Purpose.QUEUE), []).append(
                pk
            )
        for kind, some in groups.items():
            decide_many(annotator, Triple.objects.filter(pk__in=some), *kind)
        spent += len(cards)


def _next_cards() -> list[int]:
    audits = list(asking.wanted().filter(triple__lane__in=RELATIONS).values_list("triple", flat=True)[:STEP])
    queued = STATED.filter(status=Status.QUEUED).order_by("-score", "lottery").values_list("pk", flat=True)[:STEP]
    return list(dict.fromkeys([*audits[: round(STEP * asking.share())], *queued, *audits]))[:STEP]


def _reviewing(order: list[int], right: dict[int, bool]) -> Curve:
    return list(enumerate(accumulate((right[pk] for pk in order), initial=0)))


def _facts_after(curve: Curve, votes: int) -> int:
    return [facts for spent, facts in curve if spent <= votes][-1]


def _votes_for(curve: Curve, wanted: float) -> int:
    return next(spent for spent, facts in curve if facts >= wanted)


def _plot(curves: dict[str, Curve], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for (name, curve), style in zip(curves.items(), ("-", "--", ":"), strict=True):
        axes.plot(*zip(*curve[:: max(len(curve) // 200, 1)], strict=True), style, label=name)
    axes.set(xlabel="Simulated votes", ylabel="Right facts in the ontology", xlim=0, ylim=0)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "votes"}):
        figure.savefig(path, metadata={"Date": None})
