"""What a person is shown of a triple, which their vote records."""

from collections.abc import Collection
from typing import Any

from django.db.models import Case, QuerySet, When

from classifiers.scoring.versions import active_model
from relations.lib.prepared import prepared
from relations.models import Evidence, Triple
from relations.values.vocabulary import OUTSIDE_PREFIX

Wording = dict[str, Any]  # fields of a Vote


def shown_evidence(triples: Collection[int]) -> QuerySet[Evidence]:
    """The evidence of these triples that counts, best first."""
    added = Case(When(lane="", then=1), default=0)
    doubtful = Case(When(doubt="", then=0), default=1)
    outside = Case(When(lane__startswith=OUTSIDE_PREFIX, then=1), default=0)
    counted = Evidence.objects.filter(triple__in=triples).exclude(page__excluded=True)
    return counted.order_by(added, doubtful, outside, "-score", "pk")


def wordings(triples: Collection[int]) -> dict[int, Wording]:
    """Each triple's labels and best evidence as they stand now."""
    evidence = shown_evidence(triples).reverse().values_list("triple", "pk", "sentence", "page__title")
    best = {row[0]: row[1:] for row in evidence}
    model = active_model().pk
    return {claim[0]: wording(claim, best.get(claim[0]), model) for claim in claims(triples)}


@prepared
def claims(triples: Collection[int]) -> QuerySet:
    return Triple.objects.filter(pk__in=triples).values_list("pk", "subject__label", "relation", "object__label")


def wording(claim: tuple, evidence: tuple | None, model: int) -> Wording:
    """From a row of `claims`, and the evidence's id, sentence and page title."""
    fields = dict(zip(("triple_id", "subject_text", "relation", "object_text"), claim, strict=True))
    pk, sentence, page = evidence or (None, "", "")
    return {**fields, "evidence_id": pk, "sentence": sentence, "page_title": page or "", "model_id": model}
