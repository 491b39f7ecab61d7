import argparse
import sys
from pathlib import Path

from relations.lib.errors import UserError
from review.audit.evaluation import evaluate_on_votes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("evaluation"), metavar="FOLDER", help="default: %(default)s"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.output.is_file():
        raise UserError(f"Cannot write to {arguments.output}: it is a file, not a folder.")
    report = evaluate_on_votes()
    print(report)
    report.save(arguments.output)
    print(f"Wrote the tables and plots to {arguments.output}", file=sys.stderr)
