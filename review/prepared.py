"""Queries that are compiled once. On a vote's path, Django takes ten times longer to write one than it takes to run."""

from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet

MOST_IDS = 20
STAND_IN = -(2**62)  # no real parameter is near it


def prepared(build: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """For `build(ids, *options)`, a `values_list` of numbers and text that depends on nothing but its arguments.

    The result takes the same arguments and returns the rows as tuples. `ids` may be a subquery, or any number of ids.
    """

    @lru_cache(maxsize=512)
    def compiled(count: int, *options: Hashable) -> tuple[str, tuple]:
        return build([STAND_IN + at for at in range(count)], *options).query.sql_with_params()

    def rows(ids: Collection[int] | QuerySet, *options: Hashable) -> list[Any]:
        if isinstance(ids, QuerySet) or len(ids) > MOST_IDS:
            return list(build(ids, *options))
        try:
            sql, parameters = compiled(len(ids), *options)
        except EmptyResultSet:
            return []
        real = {STAND_IN + at: pk for at, pk in enumerate(ids)}
        with connection.cursor() as cursor:
            cursor.execute(sql, [real.get(each, each) for each in parameters])
            return cursor.fetchall()

    return rows
