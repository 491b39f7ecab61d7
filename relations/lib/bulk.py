"""Reads and writes many rows without making a model instance for each, which is ten times slower."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from django.db import connection, models, transaction
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Record = TypeVar("Record", bound=NamedTuple)


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row holds the values of the fields in `names`. The other fields take their defaults."""
    by_name = {name: field for field in model._meta.concrete_fields for name in (field.name, field.attname)}
    given = [by_name[name] for name in names]
    others = [
        field
        for field in model._meta.concrete_fields
        if field not in given and not field.primary_key and not field.has_db_default()
    ]
    defaults = [field.get_db_prep_save(field.get_default(), connection) for field in others]
    adapters = [(at, adapt) for at, field in enumerate(given) if (adapt := _adapter(field))]
    values = [[*row, *defaults] for row in rows]
    for row in values:
        for at, adapt in adapters:
            row[at] = None if row[at] is None else adapt(row[at])

    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in (*given, *others)]
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES "
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_values

            execute_values(cursor, insert + "%s", values, page_size=1000)
        else:
            cursor.executemany(f"{insert}({', '.join(['%s'] * len(columns))})", values)


def update_statistics() -> None:
    """After many rows have changed. PostgreSQL would plan for the old sizes until its autovacuum comes round."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL default_statistics_target = 10")  # a small sample is enough, and quick
            tables = ", ".join(map(connection.ops.quote_name, connection.introspection.django_table_names()))
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")


def _adapter(field: models.Field) -> Callable[[Any], Any] | None:
    """None for the kinds of value that both databases' drivers take as they are."""
    if isinstance(field, models.JSONField):
        return json.dumps
    return None if is_plain(field) else lambda value: field.get_db_prep_save(value, connection)


def is_plain(field: models.Field) -> bool:
    """Whether it holds text, a number or a truth value."""
    plain = (models.TextField, models.CharField, models.IntegerField, models.FloatField, models.BooleanField)
    return isinstance(field, plain) or field.is_relation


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
    values = [[json.dumps(value) if type(value) in (list, dict) else value for value in row] for row in rows]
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


def records(kind: type[Record], rows: QuerySet) -> Iterator[Record]:
    """The rows as named tuples of this kind, whose fields name the columns."""
    return map(kind._make, rows.values_list(*kind._fields))
