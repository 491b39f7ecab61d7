"""Evaluates one query, as a process of its own: pyoxigraph cannot be interrupted, and a deep query can crash it."""

import csv
import faulthandler
import io
import json
import re
import sys
from typing import Any, NamedTuple, cast

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store, parse, parse_query_results, serialize

from relations.lib.errors import UserError
from relations.lib.tables import as_cell

REFUSED = 3  # the exit status, when what follows on standard output is a message
MOST_BYTES, MOST_MEMORY = 2**27, 2**31
# In order of preference.
TABLES = ("application/sparql-results+json", "application/sparql-results+xml", "text/csv", "text/tab-separated-values")
GRAPHS = ("text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json")
NUMBER = re.compile(r"[+-]?[\d.]+(?:[eE][+-]?\d+)?")


class Task(NamedTuple):
    store: str
    query: str
    prefixes: dict[str, str]
    table_type: str  # the media type for SELECT and ASK
    graph_type: str  # for CONSTRUCT and DESCRIBE
    rows: int
    seconds: float


class _Bounded(io.BytesIO):
    """For results with a line to a row. It ends the query as soon as they are too many."""

    def __init__(self, rows: int, heading: int) -> None:
        super().__init__()
        self.rows, self.lines = rows, -heading

    def write(self, data: Any) -> int:
        self.lines += bytes(data).count(b"\n")
        if self.lines > self.rows or self.tell() > MOST_BYTES:
            raise UserError(
                f"The result is over the limit of {self.rows:,} rows or {MOST_BYTES >> 20} MB. Add a LIMIT."
            )
        return super().write(data)


def evaluate(task: Task) -> tuple[str, bytes]:
    """The results' media type, and the results."""
    _check(task.query, task.prefixes)
    results = Store.read_only(task.store).query(task.query, prefixes=task.prefixes)
    if isinstance(results, QueryTriples):
        results.serialize(lines := _Bounded(task.rows, 0), RdfFormat.N_TRIPLES)
        graph = parse(lines.getvalue(), RdfFormat.N_TRIPLES)
        written = serialize(graph, format=RdfFormat.from_media_type(task.graph_type), prefixes=task.prefixes)
        return task.graph_type, cast(bytes, written)
    results.serialize(lines := _Bounded(task.rows, 1), QueryResultsFormat.TSV)
    table = parse_query_results(lines.getvalue(), QueryResultsFormat.TSV)
    written = cast(bytes, table.serialize(format=QueryResultsFormat.from_media_type(task.table_type)))
    return task.table_type, _for_spreadsheets(written) if task.table_type == "text/csv" else written


def _check(query: str, prefixes: dict[str, str]) -> None:
    """SERVICE is the one way in which a query fetches, and pyoxigraph has no switch for it.

    Misspelt, the word does as well in a name, a string or a comment, but no longer parses as a keyword.
    """
    try:
        Store().query(re.sub("(?i)(servi)c(e)", lambda it: f"{it[1]}q{it[2]}", query), prefixes=prefixes)
    except SyntaxError as error:
        if re.search(r"(?i)(?<![\w?$:\"'/#])(insert|delete|load|clear|drop|create|copy|move|add)\s", query):
            hint = "Queries can only read. "
        else:
            hint = "A query cannot fetch anything, so SERVICE is not allowed. " * ("service" in query.lower())
        raise UserError(f"{hint}The query does not parse: {' '.join(str(error).split())[:300]}") from None


def _for_spreadsheets(table: bytes) -> bytes:
    rows, text = csv.reader(io.StringIO(table.decode(), newline="")), io.StringIO()
    csv.writer(text).writerows([cell if NUMBER.fullmatch(cell) else as_cell(cell) for cell in row] for row in rows)
    return text.getvalue().encode()


def main() -> int:
    task = Task(*json.load(sys.stdin))
    faulthandler.dump_traceback_later(2 * task.seconds, exit=True)  # should its parent have died
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        media_type, results = evaluate(task)
    except (UserError, SyntaxError, RuntimeError) as error:
        sys.stdout.buffer.write(str(error).encode())
        return REFUSED
    sys.stdout.buffer.write(f"{media_type}\n".encode() + results)
    return 0


if __name__ == "__main__":
    sys.exit(main())
