from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.commands.backup import contents
from ontology_builder.services.backups import restore


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote, from either database")


def run(arguments: Namespace) -> None:
    restore(arguments.file)
    print(f"Restored {arguments.file}. {contents()}")
