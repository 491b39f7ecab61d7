"""Stores what extraction found. Storing the same again changes nothing."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, update_rows
from relations.models import Document, Evidence, Origin, PassageMemory, Term, Triple
from relations.models.triples import PEOPLE_STATUSES, passage_text
from relations.values.findings import Extracted, Finding, Memory, Mention

BATCH = 500

MENTION_FIELDS = [(side, field.name) for side in ("subject", "object") for field in fields(Mention)]
STATEMENT = ("relation", "sentence", *(f"{side}_{name}" for side, name in MENTION_FIELDS))
JUDGEMENT = (
    "proposers",
    "pattern",
    "lane",
    "starter_score",
    "doubt",
    "reasons",
    "view",
    "passage",
    "heading",
    "offset",
)
_statement = attrgetter("relation", "sentence", *(f"{side}.{name}" for side, name in MENTION_FIELDS))


def _judgement(finding: Finding) -> tuple[Any, ...]:
    scoring = list(finding.proposers), finding.pattern, finding.lane, finding.score, finding.doubt, finding.reasons
    return *scoring, finding.view, finding.passage, finding.heading, finding.offset


@transaction.atomic
def store_extracted(extracted: Mapping[int, Extracted], model: str) -> None:
    kept = {(pk, passage) for pk, each in extracted.items() for passage in each.kept}
    store_findings({pk: each.findings for pk, each in extracted.items()}, kept)
    stored = PassageMemory.objects.filter(document__in=extracted).values_list("pk", "document", "passage")
    among(PassageMemory.objects.all(), "pk", (pk for pk, *place in stored if tuple(place) not in kept)).delete()
    rows = ((pk, passage, *memory) for pk, each in extracted.items() for passage, memory in each.memories.items())
    insert_rows(PassageMemory, ("document", "passage", *Memory._fields), rows)
    Document.objects.filter(pk__in=extracted).update(read_by=model)


@transaction.atomic
def store_findings(findings: Mapping[int, Sequence[Finding]], kept: Container[tuple[int, str]] = ()) -> None:
    """By document id. A statement that is still there keeps its row, and so its votes and its terms."""
    stored = defaultdict(list)
    rows = Evidence.objects.filter(document__in=findings, origin=Origin.TEXT).order_by("pk")
    for pk, document, passage, *values in rows.values_list("pk", "document", "passage", *STATEMENT, *JUDGEMENT):
        if (document, passage) not in kept:
            stored[document, *values[: len(STATEMENT)]].append((pk, tuple(values[len(STATEMENT) :])))

    new, rejudged = [], {}
    for document, some in findings.items():
        for finding in some:
            statement, judgement = (document, *_statement(finding)), _judgement(finding)
            if not stored.get(statement):
                new.append((*statement, *judgement, finding.score))
                continue
            pk, earlier = stored[statement].pop(0)
            if earlier != judgement:
                rejudged[pk] = (*judgement, finding.score, 0, pk)
    gone = [pk for left in stored.values() for pk, _ in left]
    gone = sorted(set(gone) - _judged_and_still_stated(gone))

    for batch in batches([*gone, *rejudged], BATCH):
        stated = Triple.objects.filter(evidence__in=batch)
        stated.update(outdated=True, unweighed=True)
        for side in ("subject", "object"):
            Term.objects.filter(pk__in=stated.values(side)).update(outdated=True)
    for batch in batches(gone, BATCH):
        Evidence.objects.filter(pk__in=batch).delete()
    update_rows(Evidence, (*JUDGEMENT, "score", "scored_by"), rejudged.values())
    insert_rows(Evidence, ("document", *STATEMENT, *JUDGEMENT, "score"), new)
    Document.objects.filter(pk__in=findings).update(pending=False, unlearnt=True)


def _judged_and_still_stated(evidence: list[int]) -> set[int]:
    """What people have judged keeps its sentence, though a changed pattern or model no longer proposes it."""
    judged = among(Evidence.objects.filter(triple__status__in=PEOPLE_STATUSES), "pk", evidence)
    return {pk for pk, sentence, text in judged.values_list("pk", "sentence", passage_text()) if sentence in text}
