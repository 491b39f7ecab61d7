"""The team's agreement figures, for the document and the command alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import combinations, permutations
from statistics import median
from typing import NamedTuple

from django.db.models import Count, QuerySet

from review.models import Vote
from review.queue.agreement import statistics
from review.queue.agreement.statistics import Table

LATEST_FOR_PACE = 200
DAYS_SHOWN_SINGLY = 21


class Item(NamedTuple):
    relation: str
    verdicts: dict[str, str]  # by person
    completed: datetime


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    n: int
    agreement: float | None
    kappa: float | None
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Summary:
    items: int
    agreement: float | None
    alpha: float | None
    fleiss_kappa: float | None
    fleiss_items: int  # Fleiss' kappa needs equal numbers of verdicts, so it takes the commonest number


@dataclass(frozen=True)
class Person:
    name: str
    votes: int
    accepted: float
    median_seconds: float | None
    n: int  # comparisons with someone else's verdict
    agreement: float | None
    kappa: float | None


def shared_items(votes: QuerySet[Vote] | None = None) -> list[Item]:
    """The triples on which two or more people gave an independent first verdict."""
    first = (Vote.objects.all() if votes is None else votes).filter(independent=True)
    shared = first.values("triple").annotate(votes=Count("pk")).filter(votes__gt=1).values("triple")
    rows = first.filter(triple__in=shared).order_by("created", "pk")
    items: dict[int, Item] = {}
    for triple, relation, name, verdict, created in rows.values_list(
        "triple", "relation", "annotator__username", "verdict", "created"
    ):
        known = items[triple].verdicts if triple in items else {}
        if name not in known:  # a merge can bring two of one person's first verdicts together
            items[triple] = Item(relation, {**known, name: verdict}, created)
    return [item for item in items.values() if len(item.verdicts) > 1]


def team_agreement(relation: str | None = None) -> tuple[float | None, int]:
    """How often two people gave the same verdict, and on how many items."""
    summary = summarise([item for item in shared_items() if relation in (None, item.relation)])
    return summary.agreement, summary.items


def summarise(items: Collection[Item]) -> Summary:
    units = [list(item.verdicts.values()) for item in items]
    sizes = Counter(map(len, units))
    usual = max(sizes, key=lambda size: (sizes[size], size), default=0)
    return Summary(
        items=len(units),
        agreement=statistics.raw_agreement(Counter(pair for unit in units for pair in combinations(unit, 2))),
        alpha=statistics.krippendorff_alpha(units),
        fleiss_kappa=statistics.fleiss_kappa([unit for unit in units if len(unit) == usual]),
        fleiss_items=sizes[usual],
    )


def pairs(items: Collection[Item]) -> list[Pair]:
    tables: dict[tuple[str, str], Table] = defaultdict(Counter)
    for item in items:
        for (a, said_a), (b, said_b) in combinations(sorted(item.verdicts.items()), 2):
            tables[a, b][said_a, said_b] += 1
    return [Pair(a, b, *_figures(table), statistics.kappa_interval(table)) for (a, b), table in sorted(tables.items())]


def _figures(table: Table) -> tuple[int, float | None, float | None]:
    return table.total(), statistics.raw_agreement(table), statistics.cohen_kappa(table)


def by_relation(items: Collection[Item]) -> dict[str, Summary]:
    return _grouped(items, lambda item: item.relation)


def over_time(items: Collection[Item]) -> dict[str, Summary]:
    """By the day on which an item got its last verdict or, after three weeks of work, by the week's Monday."""
    weekly = len({item.completed.date() for item in items}) > DAYS_SHOWN_SINGLY

    def period(day: date) -> date:
        return day - timedelta(day.weekday()) if weekly else day

    return _grouped(items, lambda item: period(item.completed.date()).isoformat())


def _grouped(items: Collection[Item], key: Callable[[Item], str]) -> dict[str, Summary]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return {name: summarise(groups[name]) for name in sorted(groups)}


def annotators(items: Collection[Item]) -> list[Person]:
    """Each person's pace, and their agreement with everyone else."""
    tables: dict[str, Table] = defaultdict(Counter)
    for item in items:
        for (name, own), (_, other) in permutations(item.verdicts.items(), 2):
            tables[name][own, other] += 1
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    first = Vote.objects.filter(independent=True)
    for name, verdict, count in first.values_list("annotator__username", "verdict").annotate(Count("pk")):
        counts[name][verdict] = count
    return [
        Person(name, given.total(), given["accept"] / given.total(), _pace(name), *_figures(tables[name]))
        for name, given in sorted(counts.items())
    ]


def _pace(name: str) -> float | None:
    timed = Vote.objects.filter(annotator__username=name, seconds__isnull=False).order_by("-created")
    seconds = [each for each in timed.values_list("seconds", flat=True)[:LATEST_FOR_PACE] if each is not None]
    return median(seconds) if seconds else None
