"""Trains the MaxEnt with scikit-learn."""

import gzip
import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from classifiers.scoring.features import PROPOSER_GROUPS, TEXT_GROUPS, Features
from classifiers.scoring.features.voting import AGREEMENT, OUTSIDE_AGREEMENT
from classifiers.scoring.maxent import MaxEnt
from relations.values.odds import probability
from relations.values.vocabulary import RELATIONS
from training.maxent.examples import Example

FOLDS = 5
LEAST_WEIGHT = 0.005
LEAST_COUNT = 3
TEXT_STRENGTH = 0.1  # scikit-learn's C
COMBINED_STRENGTH = 0.3
NO_TEXT_MODEL = MaxEnt({relation: {} for relation in RELATIONS}, dict.fromkeys(RELATIONS, 0), {})
TEXT_SCORE = "text model's log-odds"


class Columns:
    """Each feature has a column that all relations share and one for each, so a rare relation borrows strength."""

    def __init__(self, rows: Sequence[dict[str, float]]) -> None:
        counts = Counter(name for row in rows for name, value in row.items() if value)
        self.names = ["", *sorted(name for name, count in counts.items() if count >= LEAST_COUNT)]
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def shared(self, rows: Sequence[dict[str, float]]) -> sparse.csr_matrix:
        known = [{"": 1, **{name: value for name, value in row.items() if name in self._numbers}} for row in rows]
        columns = [self._numbers[name] for row in known for name in row]
        values = np.array([value for row in known for value in row.values()], dtype=float)
        return sparse.csr_matrix((values, columns, np.cumsum([0, *map(len, known)])), (len(rows), len(self.names)))

    def matrix(self, rows: Sequence[dict[str, float]], relations: Sequence[str], own_scale: float) -> sparse.csr_matrix:
        shared = self.shared(rows)
        own = (sparse.diags(np.where(np.array(relations) == each, own_scale, 0.0)) @ shared for each in RELATIONS)
        return sparse.hstack([shared, *own], format="csr")


def flatten(features: Features, groups: Collection[str]) -> dict[str, float]:
    return {name: value for group in groups for name, value in features.get(group, {}).items()}


def fit_text_model(examples: Sequence[Example], groups: Collection[str]) -> MaxEnt:
    judged = [example for example in examples if example.teaches]
    return _fit(judged, [flatten(example.features, groups) for example in judged], TEXT_STRENGTH, 1)


def combined_rows(examples: Sequence[Example], text_model: MaxEnt, groups: Collection[str]) -> list[dict[str, float]]:
    rows = []
    for example in examples:
        text = {group: example.features[group] for group in TEXT_GROUPS}
        rows.append({**flatten(example.features, groups), TEXT_SCORE: text_model.log_odds(example.relation, text)})
    return rows


def fit_combined(examples: Sequence[Example], text_model: MaxEnt, groups: Collection[str] = PROPOSER_GROUPS) -> MaxEnt:
    """Weighs the text model against the proposers, on pages that neither has seen, and folds it into one MaxEnt."""
    judged = [example for example in examples if example.teaches]
    model = _fit(judged, combined_rows(judged, text_model, groups), COMBINED_STRENGTH, 0.3)
    for relation, weights in model.weights.items():
        trust = weights.pop(TEXT_SCORE, 0)
        weights.update(
            {name: trust * each for name, each in text_model.weights[relation].items() if name not in weights}
        )
        model.intercepts[relation] += trust * text_model.intercepts[relation]
        shares = [model.shares(relation, example.features) for example in judged if example.relation == relation]
        model.typical[relation] = {group: fmean(each[group] for each in shares) for group in next(iter(shares), {})}
    return model


def trust_outside_systems(model: MaxEnt, examples: Sequence[Example]) -> None:
    """No outside system is trained for, so its agreement gets the weight that the patterns' has on its own."""
    voting_only = fit_combined(examples, NO_TEXT_MODEL, ("tagger", "voting"))
    for relation, weights in model.weights.items():
        weights[OUTSIDE_AGREEMENT] = max(voting_only.weights[relation][AGREEMENT], 0)


def folds(examples: Sequence[Example]) -> Iterator[tuple[list[int], list[int]]]:
    """The positions to train on and those to hold out. A page is never split."""
    numbers = np.unique([example.page for example in examples], return_inverse=True)[1] % FOLDS
    for fold in range(FOLDS):
        yield np.flatnonzero(numbers != fold).tolist(), np.flatnonzero(numbers == fold).tolist()


def scores_of(model: MaxEnt, examples: Iterable[Example]) -> NDArray[np.float64]:
    return np.array([probability(model.log_odds(example.relation, example.features)) for example in examples])


def fold_models(
    examples: Sequence[Example], text_model: MaxEnt, groups: Collection[str] = PROPOSER_GROUPS
) -> dict[str, MaxEnt]:
    """For each page, a model that did not train on it."""
    models: dict[str, MaxEnt] = {}
    for training, held_out in folds(examples):
        model = fit_combined([examples[at] for at in training], text_model, groups)
        models.update(dict.fromkeys((examples[at].page for at in held_out), model))
    return models


def out_of_fold_scores(
    examples: Sequence[Example], text_model: MaxEnt, groups: Collection[str] = PROPOSER_GROUPS
) -> NDArray[np.float64]:
    models = fold_models(examples, text_model, groups)
    return np.concatenate([scores_of(models[example.page], [example]) for example in examples])


def _fit(examples: Sequence[Example], rows: Sequence[dict[str, float]], strength: float, own_scale: float) -> MaxEnt:
    return fit_rows(rows, [it.relation for it in examples], [it.label for it in examples], strength, own_scale)


def fit_rows(
    rows: Sequence[dict[str, float]],
    relations: Sequence[str],
    labels: Sequence[int | None],
    strength: float,
    own_scale: float,
    row_weights: Sequence[float] | None = None,
) -> MaxEnt:
    columns = Columns(rows)
    fitted = LogisticRegression(C=strength, solver="newton-cg", max_iter=200)
    fitted.fit(columns.matrix(rows, relations, own_scale), labels, row_weights)
    shared, *own = fitted.coef_.reshape(len(RELATIONS) + 1, -1)
    weights = {
        relation: dict(zip(columns.names, (shared + own_scale * extra).tolist(), strict=True))
        for relation, extra in zip(RELATIONS, own, strict=True)
    }
    intercepts = {relation: float(fitted.intercept_[0]) + weights[relation].pop("") for relation in RELATIONS}
    return MaxEnt(weights, intercepts, {relation: {} for relation in RELATIONS})


def save(model: MaxEnt, path: Path) -> None:
    weights = {
        relation: {name: round(weight, 3) for name, weight in table.items() if abs(weight) >= LEAST_WEIGHT}
        for relation, table in model.weights.items()
    }
    compact = json.dumps({**asdict(model), "weights": weights}, sort_keys=True, separators=(",", ":"))
    path.write_bytes(gzip.compress(compact.encode(), mtime=0))
