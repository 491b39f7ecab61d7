"""Stores what extraction found. Storing the same again changes nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import insert_rows
from relations.models import Document, Evidence, Origin, Term, Triple
from relations.values.findings import Finding, Mention

BATCH = 500

MENTION_FIELDS = [(side, field.name) for side in ("subject", "object") for field in fields(Mention)]
STATEMENT = ("relation", "sentence", *(f"{side}_{name}" for side, name in MENTION_FIELDS))
JUDGEMENT = ("proposers", "pattern", "lane", "starter_score", "doubt", "reasons")
_statement = attrgetter("relation", "sentence", *(f"{side}.{name}" for side, name in MENTION_FIELDS))


def _judgement(finding: Finding) -> tuple[Any, ...]:
    return list(finding.proposers), finding.pattern, finding.lane, finding.score, finding.doubt, finding.reasons


@transaction.atomic
def store_findings(findings: Mapping[int, Sequence[Finding]]) -> None:
    """`findings` is keyed by page id. A statement that is still there keeps its row, and so its votes and its terms."""
    stored = defaultdict(list)
    rows = Evidence.objects.filter(document__in=findings, origin=Origin.TEXT).order_by("pk")
    for pk, document, *values in rows.values_list("pk", "document", *STATEMENT, *JUDGEMENT):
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
                rejudged[pk] = dict(zip(JUDGEMENT, judgement, strict=True), score=finding.score, scored_by=0)
    gone = [pk for left in stored.values() for pk, _ in left]

    for batch in batches([*gone, *rejudged], BATCH):
        stated = Triple.objects.filter(evidence__in=batch)
        stated.update(outdated=True, unweighed=True)
        for side in ("subject", "object"):
            Term.objects.filter(pk__in=stated.values(side)).update(outdated=True)
    for batch in batches(gone, BATCH):
        Evidence.objects.filter(pk__in=batch).delete()
    for pk, values in rejudged.items():
        Evidence.objects.filter(pk=pk).update(**values)
    insert_rows(Evidence, ("document", *STATEMENT, *JUDGEMENT, "score"), new)
    Document.objects.filter(pk__in=findings).update(pending=False, unlearnt=True)
