"""What a person is shown of a triple, which their vote records."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypedDict

from django.db.models import QuerySet

from classifiers.scoring.versions import active_model
from relations.lib.prepared import prepared
from relations.models import Triple
from relations.terms.ranking import Shown, best_first


class Wording(TypedDict):
    """Fields of a Vote."""

    triple_id: int
    subject_text: str
    relation: str
    object_text: str
    evidence_id: int | None
    sentence: str
    page_title: str
    model_id: int


class Labels(NamedTuple):
    pk: int
    subject__label: str
    relation: str
    object__label: str


def wordings(triples: Collection[int]) -> dict[int, Wording]:
    """Each triple's labels and best evidence as they stand now."""
    evidence, model = best_first(triples), active_model().pk
    return {each.pk: wording(each, evidence[each.pk], model) for each in labels_of(triples)}


def labels_of(triples: Collection[int]) -> Iterator[Labels]:
    return map(Labels._make, _labels(triples))


@prepared
def _labels(triples: Collection[int]) -> QuerySet:
    return Triple.objects.filter(pk__in=triples).values_list(*Labels._fields)


def wording(labels: Labels, evidence: Sequence[Shown], model: int) -> Wording:
    """`evidence` is best first."""
    best = next(iter(evidence), None)
    return Wording(
        triple_id=labels.pk,
        subject_text=labels.subject__label,
        relation=labels.relation,
        object_text=labels.object__label,
        evidence_id=best.pk if best else None,
        sentence=best.sentence if best else "",
        page_title=(best.document__title or "") if best else "",
        model_id=model,
    )
