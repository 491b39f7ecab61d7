"""Walks along `isa` links, inside the database where it can."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.expressions import RawSQL

from relations.lib.bulk import listed
from relations.lib.prepared import MOST_IDS
from relations.models import Term, Triple

Node = TypeVar("Node")


def below(terms: Collection[int], links: QuerySet[Triple]) -> RawSQL:
    """A subquery for these terms and all under them. There must be at least one."""
    return _walk(terms, links.values(near=F("object"), far=F("subject")))


def above(terms: Collection[int], links: QuerySet[Triple]) -> RawSQL:
    return _walk(terms, links.values(near=F("subject"), far=F("object")))


def ids_in(walk: RawSQL) -> set[int]:
    with connection.cursor() as cursor:
        cursor.execute(walk.sql, walk.params)
        return {term for (term,) in cursor.fetchall()}


def reached(start: Node, steps: Mapping[Node, list[Node]]) -> set[Node]:
    """The same walk in memory. It includes the start."""
    found, frontier = {start}, [start]
    for term in frontier:
        new = [each for each in steps.get(term, ()) if each not in found]
        found.update(new)
        frontier += new
    return found


def _walk(terms: Collection[int], steps: QuerySet) -> RawSQL:
    starts, start_values = Term.objects.filter(pk__in=_as_given(terms)).values("pk").query.sql_with_params()
    links, link_values = steps.query.sql_with_params()
    return RawSQL(
        f"WITH RECURSIVE reached (term) AS ({starts} UNION SELECT step.far FROM reached "
        f"JOIN ({links}) step ON step.near = reached.term) SELECT term FROM reached",
        [*start_values, *link_values],
    )


def _as_given(terms: Collection[int] | RawSQL) -> Collection[int] | RawSQL:
    """A prepared query finds its few ids among the parameters, or has listed its many already."""
    return terms if isinstance(terms, RawSQL) or len(terms) <= MOST_IDS else listed(terms)
