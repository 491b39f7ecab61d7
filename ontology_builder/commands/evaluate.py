import argparse
import sys
from pathlib import Path

from django.conf import settings

from classifiers.evaluation.report import Report
from relations.errors import UserError
from relations.replacing import replacing
from review.evaluation import evaluate_on_votes

CORPUS_FILES = ("gold/train.jsonl", "gold/score.py", "wikipedia/leads.jsonl")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus",
        type=Path,
        nargs="?",
        help="the folder of labelled leads, to run the papers' experiments (minutes); without it, the team's verdicts",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("evaluation"), metavar="FOLDER", help="default: %(default)s"
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.output.is_file():
        raise UserError(f"Cannot write to {arguments.output}: it is a file, not a folder.")
    report = _experiments(arguments.corpus) if arguments.corpus else evaluate_on_votes()
    print(report)
    try:
        arguments.output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write to {arguments.output}: {error.strerror}.") from error
    for name, content in {"tables.md": str(report).encode(), **report.plots}.items():
        with replacing(arguments.output / name) as file:
            file.write(content)
    print(f"Wrote the tables and plots to {arguments.output}", file=sys.stderr)


def _experiments(corpus: Path) -> Report:
    from classifiers.evaluation.experiments import Experiments

    for name in CORPUS_FILES:
        if not (corpus / name).is_file():
            raise UserError(f"{corpus} is not the folder of labelled leads: it has no {name}.")
    return Experiments(
        corpus, settings.PARSER_MODEL, lambda step: print(f"Measuring: {step}", file=sys.stderr)
    ).report()
