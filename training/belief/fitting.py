"""Fits the second MaxEnt to the labelled triples, and chooses its starter thresholds."""

import csv
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from classifiers.scoring.belief.believing import described
from classifiers.scoring.belief.features import ODDS, ODDS_SCALE
from classifiers.scoring.features import Features
from classifiers.scoring.maxent import MaxEnt
from relations.core.choice import workspace_core
from relations.models import Document, Evidence, Origin, Term
from relations.values.odds import probability
from training.maxent.fitting import FOLDS, fit_rows, flatten

LABELS = Path(__file__).parents[1] / "labels" / "triples.csv"
WORTH = {"right": 1, "empty": 0.3, "wrong": 0}
STRENGTH, OWN_SCALE = 0.1, 0.6
# The labels forgive some misreadings that the gold does not. With half the say, the gold's precision is kept.
SAY = 0.5

Words = tuple[str, str, str, str]  # a page, and a claim in its words


@dataclass(frozen=True)
class Row:
    relation: str
    page: str
    features: Features


def triples_by_words() -> dict[Words, int]:
    fields = ("document__title", "subject_text", "relation", "object_text", "triple")
    return {row[:4]: row[4] for row in Evidence.objects.filter(origin=Origin.TEXT).values_list(*fields)}


def all_rows() -> dict[int, Row]:
    titles, terms = dict(Document.objects.values_list("pk", "title")), list(Term.objects.values_list("pk", flat=True))
    found = described(terms, workspace_core(), {})
    return {best.triple: Row(best.relation, titles[best.document], features) for best, features in found}


def labels(triples: dict[Words, int]) -> dict[int, str]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = {(it["page"], it["subject"], it["relation"], it["object"]): it["verdict"] for it in csv.DictReader(file)}
    return {triples[words]: verdict for words, verdict in rows.items() if words in triples}


def fit(labelled: Sequence[tuple[Row, str]], held_out: Collection[str]) -> MaxEnt:
    """A sentence that the tagger trained on has too sure a score. Two features, which no build has, allow for that."""
    rows = [flatten(row.features, row.features) for row, _ in labelled]
    for flat, (row, _) in zip(rows, labelled, strict=True):
        flat |= {} if row.page in held_out else {"seen": 1, "seen odds": flat[ODDS]}
    relations, worths = [row.relation for row, _ in labelled], [WORTH[verdict] for _, verdict in labelled]
    both_ways = [*worths, *(1 - worth for worth in worths)]
    model = fit_rows(rows * 2, relations * 2, [1] * len(rows) + [0] * len(rows), STRENGTH, OWN_SCALE, both_ways)
    for relation, weights in model.weights.items():
        del weights["seen"], weights["seen odds"]
        weights.update({name: SAY * weight for name, weight in weights.items()})
        weights[ODDS] += (1 - SAY) / ODDS_SCALE
        model.intercepts[relation] *= SAY
        shares = [model.shares(relation, row.features) for row, _ in labelled if row.relation == relation]
        model.typical[relation] = {group: fmean(each[group] for each in shares) for group in shares[0]}
    return model


def out_of_fold(rows: dict[int, Row], verdicts: dict[int, str], held_out: Collection[str]) -> dict[int, float]:
    """Each triple's score, by a model that learnt from no triple of its page."""
    folds, scores = {pk: zlib.crc32(row.page.encode()) % FOLDS for pk, row in rows.items()}, {}
    for fold in range(FOLDS):
        model = fit([(rows[pk], verdict) for pk, verdict in verdicts.items() if folds[pk] != fold], held_out)
        for pk in (pk for pk in rows if folds[pk] == fold):
            scores[pk] = probability(model.log_odds(rows[pk].relation, rows[pk].features))
    return scores
