import argparse
from pathlib import Path

from ontology_builder.jobs.following import run_now
from ontology_builder.services.building import add_candidates
from relations.proposers.candidate_files import candidate_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        help="CSV or JSON Lines with subject, relation, object, sentence; optionally page, score, verdict",
    )
    parser.add_argument("--system", required=True, metavar="NAME", help="the extractor that wrote the file")


def run(arguments: argparse.Namespace) -> None:
    added = add_candidates(candidate_rows(arguments.file), arguments.system)
    print(f"Read {added.read:,} candidates from {arguments.system}: {added.new:,} new.")
    if added.denied:
        print(f"It calls {added.denied:,} of them wrong.")
    print(run_now("extract", f"Score the candidates of {arguments.system}"))
