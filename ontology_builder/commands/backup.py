from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.contrib.auth.models import User

from ontology_builder.services.backups import back_up
from relations.models import Document, Triple
from review.models import Vote


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the ZIP file to write; the server may keep running")


def run(arguments: Namespace) -> None:
    back_up(arguments.file)
    print(f"Saved to {arguments.file}. {contents()}")


def contents() -> str:
    counts = (
        f"{model._meta.verbose_name_plural} {model._default_manager.count():,}"
        for model in (Document, Triple, Vote, User)
    )
    return f"The workspace holds: {', '.join(counts)}."
