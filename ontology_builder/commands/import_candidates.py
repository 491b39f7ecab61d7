import argparse
from pathlib import Path

from ontology_builder.jobs.following import run_now
from relations.proposers.candidate_files import read_claims, store_claims


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="CSV or JSON Lines with subject, relation, object, sentence; optionally page, score"
    )
    parser.add_argument("--system", required=True, metavar="NAME", help="the extractor that wrote the file")


def run(arguments: argparse.Namespace) -> None:
    claims = read_claims(arguments.file, arguments.system)
    new = store_claims(claims)
    print(f"Read {sum(map(len, claims.values())):,} candidates from {arguments.system}: {new:,} new.")
    print(run_now("extract", f"Score the candidates of {arguments.system}"))
