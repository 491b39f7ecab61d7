"""Reads and updates many rows by their keys."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection, models
from django.db.models import QuerySet

from relations.bulk import batched

KEYS_A_QUERY = 10_000


def among(rows: QuerySet, field: str, values: Iterable[Any]) -> Iterator[Any]:
    """`rows.filter(field__in=values)`, for more values than one query can take."""
    for some in batched(values, KEYS_A_QUERY):
        yield from rows.filter(**{f"{field}__in": some})


def update_among(rows: QuerySet, field: str, values: Iterable[Any], **changes: Any) -> None:
    for some in batched(values, KEYS_A_QUERY):
        rows.filter(**{f"{field}__in": some}).update(**changes)


def update_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row holds the new values of the fields in `names`, and then the primary key."""
    fields = [field for name in names for field in model._meta.concrete_fields if field.name == name]
    values = [[json.dumps(value) if type(value) is list else value for value in row] for row in rows]
    quote = connection.ops.quote_name
    table, columns = quote(model._meta.db_table), [quote(str(field.column)) for field in fields]
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            cursor.executemany(f"UPDATE {table} SET {' = %s, '.join(columns)} = %s WHERE id = %s", values)
            return
        from psycopg2.extras import execute_values

        typed = (f"{name} = new.{name}::{f.db_type(connection)}" for name, f in zip(columns, fields, strict=True))
        source = f"(VALUES %s) AS new ({', '.join(columns)}, id)"
        update = f"UPDATE {table} SET {', '.join(typed)} FROM {source} WHERE {table}.id = new.id"
        execute_values(cursor, update, values, page_size=5000)
