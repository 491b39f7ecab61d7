"""Which of a triple's statements is the best. Its score, its card and its provenance all follow this one order."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple, Protocol

from django.db.models import QuerySet

from relations.lib.prepared import prepared
from relations.models import Evidence
from relations.values.vocabulary import OUTSIDE_PREFIX


class Judged(Protocol):
    @property
    def score(self) -> float: ...
    @property
    def lane(self) -> str | None: ...
    @property
    def doubt(self) -> str: ...


def rank(statement: Judged) -> tuple[bool, bool, bool, float, str, str]:
    """Lowest is best. What no model scored comes last, or a triple would leave its lane's audit by being accepted."""
    lane = statement.lane or ""
    return not lane, bool(statement.doubt), lane.startswith(OUTSIDE_PREFIX), -statement.score, lane, statement.doubt


class Shown(NamedTuple):
    """A piece of evidence, with all that it takes to quote it."""

    triple: int
    pk: int
    score: float
    lane: str | None
    doubt: str
    document: int | None
    document__title: str | None
    document__url: str | None
    sentence: str
    subject_text: str
    subject_start: int | None
    subject_end: int | None
    object_text: str
    object_start: int | None
    object_end: int | None
    heading: str
    document__path: str | None


@prepared
def _shown(triples: Collection[int]) -> QuerySet:
    return Evidence.objects.filter(triple__in=triples).exclude(document__excluded=True).values_list(*Shown._fields)


def best_first(triples: Collection[int]) -> defaultdict[int, list[Shown]]:
    """The evidence that counts, by triple."""
    evidence = defaultdict(list)
    for row in map(Shown._make, _shown(triples)):
        evidence[row.triple].append(row)
    for rows in evidence.values():
        if len(rows) > 1:
            rows.sort(key=_order)
    return evidence


def _order(row: Shown) -> tuple:
    """Ties go by the words, which unlike row ids are the same in every workspace."""
    return (
        rank(row),
        row.document__title or "",
        row.document__url or "",
        row.sentence,
        row.subject_text,
        row.object_text,
    )
