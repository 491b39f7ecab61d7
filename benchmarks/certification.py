"""Seeded simulations of the audit: how often a certified threshold misses its target, and how much it covers."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from benchmarks.harness import Bench
from benchmarks.simulated import build_workspace
from classifiers.models import Side
from classifiers.statistics.certification import LAST_LOOK, MAIN_LOOK, Sample, make_plan
from relations.values.vocabulary import RELATIONS
from review.audit.drawing import population

RUNS, TARGET, KEPT = 1000, 0.9, 0.7
COPIES = 100  # as in a large workspace, where the sample is a small part of the whole

Labelled = list[tuple[float, bool]]


@dataclass(frozen=True)
class Lane:
    triples: Labelled

    def simulate(self, runs: int, votes: int, read_off: bool = False) -> list[float | None]:
        """The threshold that each run ends with."""
        plan = make_plan(sorted(score for score, _ in self.triples * COPIES), TARGET)
        pool = [each for each in self.triples if each[0] >= plan.cuts[-1][0]]
        samples = (random.Random(seed).choices(pool, k=votes) for seed in range(runs))
        return [_loosest(sample) if read_off else min(plan.certified(sample), default=None) for sample in samples]

    def misses(self, cuts: list[float | None]) -> float:
        truth = Sample(self.triples)
        return _share(cuts, lambda cut: not _meets(*truth.covered(cut)))

    def kept(self, cuts: list[float | None]) -> list[float]:
        """Each run's coverage, as a share of the best threshold's."""
        truth, best = Sample(self.triples), _loosest(self.triples)
        return [0 if cut is None or best is None else truth.covered(cut)[1] / truth.covered(best)[1] for cut in cuts]


def run(bench: Bench) -> None:
    right, runs = build_workspace(bench).right, bench.scaled(RUNS)
    lanes = {
        name: Lane(
            [
                (score, right[pk])
                for pk, score in population(name, Side.ACCEPT).order_by("lottery").values_list("pk", "score")
            ]
        )
        for name in RELATIONS
    }
    for name, lane in lanes.items():
        _report_power(bench, name, lane, runs)
    # The hardest case for the promise: any certificate at all is a miss.
    scores = sorted((score for score, _ in lanes["isa"].triples), reverse=True)
    lanes["`isa`'s scores, 89.9% right at every score"] = Lane(
        [(score, int((at + 1) * 0.899) > int(at * 0.899)) for at, score in enumerate(scores)]
    )
    for name, lane in lanes.items():
        missed = lane.misses(lane.simulate(runs, LAST_LOOK))
        bench.report(f"Misses after all five tests: {name}", f"{missed:.1%}", "at most 5%", missed <= 0.05)
    naive = lanes["isa"].misses(lanes["isa"].simulate(runs, MAIN_LOOK, read_off=True))
    bench.report(f"Misses when read off the curve of {MAIN_LOOK} votes: isa", f"{naive:.1%}")


def _report_power(bench: Bench, name: str, lane: Lane, runs: int) -> None:
    cuts = lane.simulate(runs, MAIN_LOOK)
    kept = lane.kept(cuts)
    both = _share(kept, lambda share: share >= KEPT)
    result = (
        f"{_share(cuts, lambda _: True):.1%} certify; {both:.1%} also keep {KEPT:.0%} of the best coverage "
        f"(median {median(kept):.0%}); {lane.misses(cuts):.1%} miss"
    )
    target = ("80% do both", both >= 0.8) if name == "isa" else ("", None)
    bench.report(f"{runs:,} runs of {MAIN_LOOK} audit votes: {name} ({len(lane.triples):,} triples)", result, *target)


def _meets(errors: int, n: int) -> bool:
    return n - errors >= TARGET * n


def _loosest(triples: Labelled) -> float | None:
    sample = Sample(triples)
    return min((score for score, _ in triples if _meets(*sample.covered(score))), default=None)


def _share(values: list, test: Callable[[float], bool]) -> float:
    return sum(value is not None and test(value) for value in values) / len(values)
