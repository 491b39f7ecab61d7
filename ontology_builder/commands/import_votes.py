import argparse
from pathlib import Path

from review.decisions.vote_files import COLUMNS, import_votes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=f"CSV or JSON Lines with {', '.join(COLUMNS)}")


def run(arguments: argparse.Namespace) -> None:
    imported = import_votes(arguments.file)
    print(f"Votes added: {imported.added:,}")
    notes = {
        "Votes that were there already": imported.known,
        "New triples, which no stored page states": imported.new_triples,
        "New annotators, who cannot log in until `adduser` gives them a password": imported.new_people,
    }
    for note, count in notes.items():
        if count:
            print(f"{note}: {count:,}")
