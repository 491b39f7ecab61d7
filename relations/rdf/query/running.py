"""Runs a query within its limits."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from relations.lib.children import start_module
from relations.lib.errors import UserError
from relations.rdf.metadata import Metadata
from relations.rdf.query import evaluating
from relations.rdf.query.evaluating import GRAPHS, MOST_MEMORY, REFUSED, TABLES, Task

LONGEST_QUERY = 100_000  # characters
MOST_ROWS, MOST_SECONDS = 100_000, 30


class Query(NamedTuple):
    text: str
    table_type: str = TABLES[0]
    graph_type: str = GRAPHS[0]
    rows: int = MOST_ROWS
    seconds: float = MOST_SECONDS

    def check(self) -> None:
        if not self.text.strip():
            raise UserError("The query is empty.")
        if len(self.text) > LONGEST_QUERY:
            raise UserError(f"A query may have at most {LONGEST_QUERY:,} characters.")
        if self.rows < 1 or not 0 < self.seconds <= 86_400:
            raise UserError("The limit on rows must be at least 1, and that on time from a moment to a day.")


class Results(NamedTuple):
    media_type: str
    content: bytes


def run_query(query: Query, store: Path, metadata: Metadata) -> Results:
    task = Task(str(store), query.text, metadata.prefixes, *query[1:])
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with start_module(evaluating.__name__, **pipes) as child:  # type: ignore[arg-type]
        try:
            output, _ = child.communicate(json.dumps(task).encode(), query.seconds)
        except subprocess.TimeoutExpired:
            raise UserError(f"The query ran past the limit of {query.seconds:g} s. Narrow it.") from None
        finally:
            child.kill()
    if child.returncode == REFUSED:
        raise UserError(output.decode())
    if child.returncode:
        raise UserError(f"The query is nested too deeply, or needs over {MOST_MEMORY >> 30} GB of memory. Simplify it.")
    media_type, _, content = output.partition(b"\n")
    return Results(media_type.decode(), content)
