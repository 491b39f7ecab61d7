"""Queries that are compiled once. Django would spend most of a review step writing SQL."""

from collections.abc import Callable, Collection, Hashable
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet

from relations.lib.bulk import listed

MOST_IDS = 50
STAND_IN = -(2**62)  # no real parameter is near it


def prepared(build: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """For `build(ids, *options)`, a `values_list` of numbers and text that depends on nothing but its arguments.

    The result takes the same arguments and returns the rows as tuples.
    """

    @lru_cache(maxsize=512)
    def compiled(count: int, *options: Hashable) -> tuple[str, tuple] | None:
        try:
            return build([STAND_IN + at for at in range(count)], *options).query.sql_with_params()
        except EmptyResultSet:
            return None

    def rows(ids: Collection[int | str], *options: Hashable) -> list[Any]:
        if len(ids) > MOST_IDS:
            return list(build(listed(ids), *options))
        if not (query := compiled(len(ids), *options)):
            return []
        sql, parameters = query
        # A text field has turned its stand-ins into text.
        real = {mark(STAND_IN + at): pk for at, pk in enumerate(ids) for mark in (int, str)}
        with connection.cursor() as cursor:
            cursor.execute(sql, [real.get(each, each) for each in parameters])
            return cursor.fetchall()

    return rows
