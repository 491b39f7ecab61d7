"""Rival wordings and readings: claims that one sentence gives between the same words."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from relations.lib.prepared import prepared
from relations.models import Evidence
from relations.models.triples import IN_ONTOLOGY

CONFUSABLE = ("usedFor", "produces", "provides")  # a claim in any other relation has rivals only in its own


class Reading(NamedTuple):
    """A piece of evidence, by where its terms stand."""

    triple: int
    triple__status: str
    triple__subject: int
    triple__object: int
    relation: str
    document: int
    sentence: str
    subject_start: int | None
    subject_end: int | None
    object_start: int | None
    object_end: int | None
    object_text: str

    @property
    def subject_span(self) -> range:
        return range(self.subject_start or 0, self.subject_end or 0)

    @property
    def object_span(self) -> range:
        return range(self.object_start or 0, self.object_end or 0)


def beside(triples: Collection[int]) -> QuerySet[Evidence]:
    own = Evidence.objects.filter(triple__in=triples)
    return Evidence.objects.filter(document__in=own.values("document"), sentence__in=own.values("sentence"))


@prepared
def _readings(triples: Collection[int]) -> QuerySet:
    return beside(triples).filter(triple__isnull=False).values_list(*Reading._fields)


def readings_near(triples: Collection[int]) -> list[Reading]:
    """All that the sentences which state these triples say."""
    return list(map(Reading._make, _readings(triples)))


def rivals_in(readings: Iterable[Reading], triples: Container[int]) -> Iterator[tuple[Reading, Reading]]:
    """Each reading of these triples, with each of its rivals."""
    sentences = defaultdict(list)
    for each in readings:
        sentences[each.document, each.sentence, "" if each.relation in CONFUSABLE else each.relation].append(each)
    for some in sentences.values():
        for one in (one for one in some if one.triple in triples):
            yield from ((one, other) for other in some if one.triple != other.triple and _are_rivals(one, other))


def _are_rivals(one: Reading, other: Reading) -> bool:
    return (one.triple__object == other.triple__object or _overlap(one.object_span, other.object_span)) and (
        one.triple__subject == other.triple__subject or _overlap(one.subject_span, other.subject_span)
    )


def _overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def accepted_rivals(triple: int) -> list[int]:
    pairs = rivals_in(readings_near([triple]), {triple})
    return sorted({rival.triple for _, rival in pairs if rival.triple__status in IN_ONTOLOGY})
