"""Trains the model of what a page is about: `python -m training.topics`.

It reads the workspace of `training.belief`. With `sample`, it prints placements to judge, each made out of fold.
"""

import csv
import gzip
import json
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import training.with_django  # noqa: F401

# isort: split
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from relations.core.choice import workspace_core
from relations.core.concepts import Core
from relations.core.recognising import recogniser_of
from relations.core.topics import WEIGHTS, Model, Topic, chances, features
from relations.models import Term
from relations.ontology.children import Child, needing_a_place
from relations.ontology.guessing import by_its_page, topics_of, wordings_of

LABELS = Path(__file__).parent / "labels" / "topics.csv"
STRENGTH = 0.5  # scikit-learn's C
LEAST_COUNT, LEAST_WEIGHT, FOLDS = 3, 0.03, 5
SAMPLE_SIZES = {"page": 200, "guess": 100}

Labelled = tuple[Child, Topic, list[str]]


def labelled_topics(core: Core) -> list[Labelled]:
    with LABELS.open(encoding="utf-8", newline="") as file:
        kinds = {row["page"]: row["kinds"].split(";") for row in csv.DictReader(file)}
    terms = list(Term.objects.exclude(document=None).values_list("pk", flat=True))
    children = sorted(needing_a_place(terms, core), key=lambda child: child.title)
    topics = topics_of([child for child in children if child.title in kinds], wordings_of(terms))
    return [(child, topic, kinds[child.title]) for child, topic in topics.items()]


def fit(examples: Sequence[Labelled], core: Core) -> Model:
    rows = [(features(topic, core), kind, 1 / len(kinds)) for _, topic, kinds in examples for kind in kinds]
    counts, columns = Counter(name for row, *_ in rows for name in row), DictVectorizer()
    table = columns.fit_transform({name: row[name] for name in row if counts[name] >= LEAST_COUNT} for row, *_ in rows)
    fitted = LogisticRegression(C=STRENGTH, max_iter=300)
    fitted.fit(table, [kind for _, kind, _ in rows], sample_weight=[weight for *_, weight in rows])
    weights = {
        name: kept
        for name, column in zip(columns.feature_names_, fitted.coef_.T.tolist(), strict=True)
        if (kept := [(at, round(weight, 2)) for at, weight in enumerate(column) if abs(weight) >= LEAST_WEIGHT])
    }
    return Model(fitted.classes_.tolist(), fitted.intercept_.round(3).tolist(), weights)


def out_of_fold(examples: Sequence[Labelled], core: Core) -> Iterator[tuple[str, str, str]]:
    """The group, the term and the parent of each placement that a page gives, as far as its words are needed."""
    classes_of = recogniser_of(core).classes_of
    for fold in range(FOLDS):
        model = fit([each for at, each in enumerate(examples) if at % FOLDS != fold], core)
        for child, topic, _ in examples[fold::FOLDS]:
            if child.key not in core.by_name and not (child.describes_itself and classes_of(child.label)):
                known = core.closure(label for words, it in topic.wordings if it == 1 for label in classes_of(words))
                parents = by_its_page(child, chances(topic, core, model), known, core)
                yield from ((group, child.label, name) for name, group in parents)


if __name__ == "__main__":
    core = workspace_core()
    if sys.argv[1:] == ["sample"]:
        placed = list(out_of_fold(labelled_topics(core), core))
        for group, size in SAMPLE_SIZES.items():
            csv.writer(sys.stdout).writerows(random.Random(0).sample([it for it in placed if it[0] == group], size))
    else:
        WEIGHTS.write_bytes(gzip.compress(json.dumps(fit(labelled_topics(core), core)).encode(), mtime=0))
