"""A workspace of the training leads, scored out of fold, and the answers that simulated annotators give in it."""

import random
from collections import defaultdict
from dataclasses import dataclass

from django.conf import settings

from benchmarks.harness import Bench
from classifiers.scoring.versions import machine_evidence
from ontology_builder.services.settling import settle
from relations.models import Document
from relations.proposers.storing import store_findings
from tests.support.pages import store_pages
from training.gold import load_gold, load_scorer
from training.maxent.corpus import held_out_findings

# A blind, model-judged sample accepted 13 of 19 triples that the gold calls debatable.
DEBATABLE_ACCEPTED = 13 / 19


@dataclass(frozen=True)
class Answers:
    """By triple id. The gold says nothing of backbone links, so the simulations leave them out."""

    right: dict[int, bool]
    debatable: set[int]
    facts: dict[int, set[tuple[str, int]]]  # the gold's firm ones that each states


def build_workspace(bench: Bench) -> Answers:
    found = held_out_findings(bench.shared, settings.CANDIDATE_FLOOR)
    found = found[: bench.scaled(len(found))]
    store_pages([page for page, _ in found])
    ids = dict(Document.objects.values_list("title", "pk"))
    store_findings({ids[page.title]: findings for page, findings in found})
    settle()
    return _answers(bench)


def _answers(bench: Bench) -> Answers:
    stated = (
        machine_evidence()
        .filter(triple__withdrawn="")
        .order_by("document__title", "sentence", "subject_text", "object_text")
    )
    fields = ("triple", "document__title", "subject_text", "relation", "object_text")
    names = ("triple", "page", "subject", "relation", "object")
    rows = [dict(zip(names, row, strict=True)) for row in stated.values_list(*fields)]
    load_scorer(bench.shared).label(rows, {page["title"]: page["triples"] for page in load_gold(bench.shared)})
    firm = {row["triple"] for row in rows if row["label"] == 1}
    debatable = {row["triple"] for row in rows if row["label"] is None} - firm
    lots = random.Random(0)
    right = {
        triple: triple in firm or (triple in debatable and lots.random() < DEBATABLE_ACCEPTED)
        for triple in dict.fromkeys(row["triple"] for row in rows)
    }
    facts = defaultdict(set)
    for row in rows:
        facts[row["triple"]].update(row["hits"])
    return Answers(right, debatable, facts)
