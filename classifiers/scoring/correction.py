"""A regularised correction to the starter's log-odds, learnt from votes. With no votes it changes nothing."""

import math
import zlib
from array import array
from base64 import b64decode
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from relations.values.findings import VIEW_STEPS
from relations.values.odds import log_odds, probability
from relations.values.vocabulary import READ_LANES, is_added

# What the correction reads of a piece of evidence.
FIELDS = (
    "starter_score",
    "lane",
    "relation",
    "pattern",
    "proposers",
    "reasons",
    "subject_text",
    "subject_is_topic",
    "object_text",
    "view",
)
Statement = Mapping[str, Any]
Weights = dict[str, float]

FOLDS = 5
LEAST_VOTES = 30
ONE_SIDED_95 = 1.645
# Each weight's prior standard deviation, by the first word of its feature's name. The level's is small, because
# votes from the top of the queue say little about other scores.
SPREAD = {
    "level": 0.2,
    "slope": 0.15,
    "group": 0.08,
    "source": 0.15,
    "pattern": 0.25,
    "word": 0.4,
    "length": 0.2,
    "lane": 1.5,
    # The starter knows little of an added relation, so the votes may teach much more.
    "added": 1.0,
    "added-share": 0.3,
    "added-view": 0.1,
}


@dataclass(frozen=True)
class Example:
    triple: int
    page: str  # one page's votes are held out together, as its triples resemble each other
    statement: Statement
    right: bool
    credence: float = 0  # its triple's, which a correction must not learn over again


@dataclass(frozen=True)
class Trial:
    """Two models' mean log loss on the same held-out votes."""

    votes: int
    loss_before: float
    loss_after: float
    standard_error: float

    @property
    def is_better(self) -> bool:
        """A gain within the noise is not worth making every threshold stale."""
        return self.loss_before - self.loss_after > max(ONE_SIDED_95 * self.standard_error, 1e-6)


def corrected(weights: Weights, statement: Statement) -> float:
    if not weights:
        return statement["starter_score"]
    return round(probability(_corrected_odds(weights, statement)), 4)


def fit(examples: Sequence[Example]) -> Weights:
    """Logistic regression with the starter's log-odds as a fixed offset, which scikit-learn's does not take."""
    if not examples:
        return {}
    import numpy as np
    from scipy.optimize import minimize
    from scipy.special import expit
    from sklearn.feature_extraction import DictVectorizer

    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([_features(each.statement) for each in examples])
    spreads = np.array([SPREAD[name.split()[0]] for name in vectorizer.feature_names_])
    offsets = np.array([_starter_odds(each.statement) + each.credence for each in examples])
    labels = np.array([each.right for each in examples], dtype=float)

    def loss_and_gradient(units: np.ndarray) -> tuple[float, np.ndarray]:
        odds = offsets + table @ (units * spreads)
        loss = np.logaddexp(0, odds).sum() - labels @ odds + units @ units / 2
        return loss, (table.T @ (expit(odds) - labels)) * spreads + units

    weights = minimize(loss_and_gradient, np.zeros(len(spreads)), jac=True, method="L-BFGS-B").x * spreads
    return {name: round(float(each), 5) for name, each in zip(vectorizer.feature_names_, weights, strict=True)}


def try_out(examples: Sequence[Example], known: Collection[int]) -> Trial:
    """Cross-validates learning from all `examples` against learning from the `known` triples alone.

    The model in use is refitted in each fold too: as it stands, it would be judged on votes that it has seen.
    """
    folds = [zlib.crc32(each.page.encode()) % FOLDS for each in examples]
    before = after = 0.0
    pages: dict[str, list[float]] = {}
    for fold in range(FOLDS):
        rest = [each for each, its in zip(examples, folds, strict=True) if its != fold]
        old, new = fit([each for each in rest if each.triple in known]), fit(rest)
        for each in (each for each, its in zip(examples, folds, strict=True) if its == fold):
            old_loss, new_loss = log_loss(old, each), log_loss(new, each)
            before, after = before + old_loss, after + new_loss
            pages.setdefault(each.page, []).append(old_loss - new_loss)
    n = len(examples)
    variance = sum((sum(gains) - len(gains) * (before - after) / n) ** 2 for gains in pages.values())
    return Trial(n, before / n, after / n, math.sqrt(variance) / n)


def log_loss(weights: Weights, example: Example) -> float:
    odds = _corrected_odds(weights, example.statement) + example.credence
    return math.log1p(math.exp(-odds if example.right else odds))


def _corrected_odds(weights: Weights, statement: Statement) -> float:
    weight = weights.get
    return _starter_odds(statement) + sum([weight(name, 0) * value for name, value in _features(statement).items()])


def _starter_odds(statement: Statement) -> float:
    return log_odds(statement["starter_score"])


def _features(statement: Statement) -> dict[str, float]:
    lane, odds = statement["lane"], _starter_odds(statement)
    modifiers, _, head = statement["object_text"].lower().rpartition(" ")
    if is_added(lane):
        return _added_features(statement, head)
    features = {
        f"slope {lane}": odds,
        f"source {lane} {'+'.join(sorted(statement['proposers']))}": 1,
        f"source {lane} {'topic' if statement['subject_is_topic'] else 'other subject'}": 1,
        f"pattern {lane} {statement['pattern']}": 1,
        f"word {statement['relation']} object {head.removesuffix('s')}": 1,
        f"length {'phrase' if modifiers else 'word'}": 1,
        f"word subject {statement['subject_text'].lower()}": 1,
    }
    if lane not in READ_LANES:
        # The starter knows nothing of an outside system, so its level may move far, and alone.
        return {**features, f"lane {lane}": 1}
    shares = {f"group {group}": share for group, share in statement["reasons"].items()}
    return {**features, **shares, "level": 1, "slope": odds, f"level {lane}": 1}


def _added_features(statement: Statement, head: str) -> dict[str, float]:
    """All are its lane's own, so its votes move no other relation."""
    lane, object = statement["lane"], statement["object_text"]
    marks = (
        "level",
        f"pattern {statement['pattern']}",
        f"object {head}",
        f"object is a name {not object.islower()}",
        f"subject is the topic {statement['subject_is_topic']}",
        f"subject is a name {not statement['subject_text'].islower()}",
    )
    return {
        **{f"added {lane} {mark}": 1 for mark in marks},
        **{f"added-share {lane} {group}": share for group, share in statement["reasons"].items()},
        **{
            f"added-view {lane} {at}": step / VIEW_STEPS
            for at, step in enumerate(array("b", b64decode(statement["view"])))
        },
    }
