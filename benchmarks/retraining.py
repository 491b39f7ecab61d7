"""What retraining gains on unseen pages after so many simulated votes from the queue."""

import random
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from benchmarks.harness import Bench
from benchmarks.simulated import build_workspace
from classifiers.scoring.correction import Example, Weights, corrected, fit, log_loss, try_out
from relations.models import Status, Triple
from review.audit.retraining import examples_of

VOTES, SPLITS, TARGET = (100, 500, 2000), 10, 0.9


def run(bench: Bench) -> None:
    answers = build_workspace(bench)
    stated = Triple.objects.filter(pk__in=list(answers.right))
    queued = set(stated.filter(status=Status.QUEUED).values_list("pk", flat=True))
    gold = [replace(each, right=answers.right[each.triple]) for each in examples_of(stated)]
    teams = {
        "agrees with the gold": gold,
        "also rejects the debatable": [replace(e, right=e.right and e.triple not in answers.debatable) for e in gold],
        "also rejects one-word objects": [
            replace(each, right=each.right and " " in each.statement["object_text"]) for each in gold
        ],
    }
    for team, judged in teams.items():
        splits = [_split(judged, queued, seed) for seed in range(bench.scaled(SPLITS))]
        bench.report(f"A team that {team}: the starter", _in_words([_quality({}, unseen) for _, unseen in splits]))
        for votes in VOTES:
            models = [_retrained(queue[:votes]) for queue, _ in splits]
            figures = [_quality(weights, unseen) for weights, (_, unseen) in zip(models, splits, strict=True)]
            spent = min(votes, *(len(queue) for queue, _ in splits))
            adopted = f"adopted in {sum(map(bool, models))} of {len(models)}"
            bench.report(f"... after {spent:,} votes", f"{_in_words(figures)}; {adopted}")


def _split(judged: Sequence[Example], queued: set[int], seed: int) -> tuple[list[Example], list[Example]]:
    """The queue of three quarters of the pages, likeliest first, and every triple of the rest."""
    pages = sorted({each.page for each in judged})
    unseen = set(random.Random(seed).sample(pages, len(pages) // 4))
    queue = [each for each in judged if each.triple in queued and each.page not in unseen]
    queue.sort(key=lambda each: -each.statement["starter_score"])
    return queue, [each for each in judged if each.page in unseen]


def _retrained(votes: Sequence[Example]) -> Weights:
    return fit(votes) if try_out(votes, ()).is_better else {}


def _quality(weights: Weights, unseen: Sequence[Example]) -> tuple[float, float, float]:
    from sklearn.metrics import average_precision_score, precision_recall_curve

    labels, scores = [each.right for each in unseen], [corrected(weights, each.statement) for each in unseen]
    precision, recall, _ = precision_recall_curve(labels, scores)
    loss = mean(log_loss(weights, each) for each in unseen)
    return loss, average_precision_score(labels, scores), recall[precision >= TARGET].max()


def _in_words(figures: list[tuple[float, float, float]]) -> str:
    loss, ranking, recall = map(mean, zip(*figures, strict=True))
    return f"log loss {loss:.3f}, average precision {ranking:.3f}, recall at 90% precision {recall:.3f}"
