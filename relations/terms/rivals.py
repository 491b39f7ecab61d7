"""Rival wordings and readings: claims that one sentence gives between the same words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from django.db.models import QuerySet

from relations.lib.prepared import prepared
from relations.models import Evidence, Origin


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


@prepared
def _readings(triples: Collection[int]) -> QuerySet:
    documents = Evidence.objects.filter(triple__in=triples).values("document")
    beside = Evidence.objects.filter(document__in=documents, triple__isnull=False).exclude(origin=Origin.NAMES)
    return beside.values_list(*Reading._fields)


def readings_near(triples: Collection[int]) -> list[Reading]:
    """All that the documents which state these triples say."""
    return list(map(Reading._make, _readings(triples)))


def rivals_in(readings: Iterable[Reading]) -> Iterator[tuple[Reading, Reading]]:
    """Each pair, both ways round."""
    sentences = defaultdict(list)
    for each in readings:
        sentences[each.document, each.sentence].append(each)
    for some in sentences.values():
        yield from ((one, other) for one, other in permutations(some, 2) if _are_rivals(one, other))


def _are_rivals(one: Reading, other: Reading) -> bool:
    if one.triple == other.triple or (one.relation == "isa") != (other.relation == "isa"):
        return False
    return _is_same_end(one, other, "subject") and _is_same_end(one, other, "object")


def _is_same_end(one: Reading, other: Reading, side: str) -> bool:
    if getattr(one, f"triple__{side}") == getattr(other, f"triple__{side}"):
        return True
    spans = [(getattr(each, f"{side}_start"), getattr(each, f"{side}_end")) for each in (one, other)]
    if any(start is None for start, _ in spans):
        return False
    (start, end), (other_start, other_end) = spans
    return start < other_end and other_start < end
