"""Reads and updates many rows by their keys."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL


def listed(values: Iterable[Any]) -> RawSQL | list[Any]:
    """For `field__in`: any number of values as one parameter. Django takes longer over a list than the query does."""
    if not (values := list(values)):
        return []
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s)", [values])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(values)])


def among(rows: QuerySet, field: str, values: Iterable[Any]) -> QuerySet:
    return rows.filter(**{f"{field}__in": listed(values)})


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
