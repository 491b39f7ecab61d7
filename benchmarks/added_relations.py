"""What an added relation finds on unseen leads, before and after 200 simulated votes from its queue."""

import random
from collections.abc import Collection
from typing import Any

from benchmarks.harness import Bench
from benchmarks.simulated import DEBATABLE_ACCEPTED
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import extract
from ontology_builder.services.defining import add_relation
from ontology_builder.services.models import retrain
from relations.models import Evidence, Status, Triple
from relations.values.documents import SourceDocument
from relations.values.odds import believed
from review.accounts.people import add_user
from review.decisions import votes
from tests.support.pages import store_pages
from training.gold import EXTRA_LABELS, load_extra, load_scorer

LABELS = EXTRA_LABELS.with_name("added_relations.jsonl.gz")
VOTED_ON = 2000  # leads, from which the patterns were written too. The rest are measured
VOTES, TARGET = 200, 0.5
DEFINITIONS: dict[str, dict[str, Any]] = {
    "writtenIn": {},
    "runsOn": {},
    "licensedUnder": {
        "wording": "is licensed under",
        "object_kinds": ["license"],
        "patterns": ["X be released|licensed|distributed|published under Y", "X be available under Y"],
    },
}


def run(bench: Bench) -> None:
    pages = load_extra(bench.shared, LABELS)
    seen, unseen = (some[: bench.scaled(len(some))] for some in (pages[:VOTED_ON], pages[VOTED_ON:]))
    gold = {page["title"].strip(): page["triples"] for page in seen + unseen}
    for name, definition in DEFINITIONS.items():
        add_relation(None, name, **definition)
    store_pages([SourceDocument(page["title"].strip(), page["text"]) for page in seen + unseen])
    extract(Progress())
    measured = {page["title"].strip() for page in unseen}
    before = {name: _figures(bench, name, gold, measured) for name in DEFINITIONS}
    spent = {name: _vote(name, _rows(bench, name, gold), measured) for name in DEFINITIONS}
    bench.report("Retraining", str(retrain(None, Progress())))
    for name in DEFINITIONS:
        (_, first, _), (facts, recall, proposed) = before[name], _figures(bench, name, gold, measured)
        result = f"{recall:.2f} of {facts} facts; {first:.2f} with no votes; {proposed:.2f} are proposed at all"
        bench.report(
            f"`{name}`: recall at 90% precision after {spent[name]} votes", result, str(TARGET), recall >= TARGET
        )


def _rows(bench: Bench, relation: str, gold: dict) -> list[dict]:
    stated = Evidence.objects.filter(lane=relation, triple__withdrawn="").order_by("pk")
    fields = ("triple", "document__title", "subject_text", "object_text", "doubt", "score", "triple__credence")
    rows = [
        {"triple": triple, "page": page, "subject": subject, "relation": relation, "object": object, "doubt": doubt}
        | {"score": believed(score, credence)}
        for triple, page, subject, object, doubt, score, credence in stated.values_list(*fields)
    ]
    load_scorer(bench.shared).label(rows, gold)
    return rows


def _vote(relation: str, rows: list[dict], measured: Collection[str]) -> int:
    """Down the queue, likeliest first, passing over every triple that a measured lead states."""
    firm, debatable = ({row["triple"] for row in rows if row["label"] == label} for label in (1, None))
    queue = Triple.objects.filter(lane=relation, status=Status.QUEUED).order_by("-score", "lottery")
    voter, lots = add_user(f"simulated for {relation}", None), random.Random(0)
    triples = list(queue.exclude(pk__in=[row["triple"] for row in rows if row["page"] in measured])[:VOTES])
    for triple in triples:
        is_right = triple.pk in firm or (triple.pk in debatable and lots.random() < DEBATABLE_ACCEPTED)
        votes.cast(voter, triple, "accept" if is_right else "reject")
    return len(triples)


def _figures(bench: Bench, relation: str, gold: dict, measured: Collection[str]) -> tuple[int, float, float]:
    """The firm facts, the best recall of any threshold with 90% precision, and that of no threshold."""
    rows = [row for row in _rows(bench, relation, gold) if row["page"] in measured]
    facts = sum(it["relation"] == relation and not it["debatable"] for title in measured for it in gold[title])
    scorer, acceptable = load_scorer(bench.shared), [row for row in rows if not row["doubt"]]
    recall = scorer.ranking(acceptable, facts)["recall_at_precision_0.9"] if acceptable else 0
    return facts, recall, scorer.quality(rows, facts)["recall"]
