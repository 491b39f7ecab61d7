import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.services.querying import sparql
from relations.lib.files import read_text
from relations.rdf.query.evaluating import GRAPHS, TABLES
from relations.rdf.query.running import MOST_ROWS, MOST_SECONDS, Query

# For a table of results, and for a graph.
FORMATS = {
    "csv": (TABLES[2], GRAPHS[0]),
    "tsv": (TABLES[3], GRAPHS[1]),
    "xml": (TABLES[1], GRAPHS[2]),
    "json": (TABLES[0], GRAPHS[3]),
}


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("query", nargs="?", metavar="QUERY", help="SELECT, ASK, CONSTRUCT or DESCRIBE")
    source.add_argument("--file", type=Path, help="read the query from this file")
    parser.add_argument("--release", metavar="NAME", help="ask a release, not the ontology as it stands")
    parser.add_argument("--format", choices=FORMATS, default="csv", help="default: csv, and Turtle for a graph")
    parser.add_argument("--max-rows", type=int, default=MOST_ROWS, metavar="N", help=f"default: {MOST_ROWS}")
    parser.add_argument(
        "--timeout", type=float, default=MOST_SECONDS, metavar="SECONDS", help=f"default: {MOST_SECONDS}"
    )


def run(arguments: Namespace) -> None:
    text = read_text(arguments.file) if arguments.file else arguments.query
    query = Query(text, *FORMATS[arguments.format], arguments.max_rows, arguments.timeout)
    content = sparql(None, query, arguments.release).content
    sys.stdout.buffer.write(content if content.endswith(b"\n") else content + b"\n")
