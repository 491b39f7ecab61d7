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
    models = {"pages": Document, "triples": Triple, "votes": Vote, "users": User}
    counts = (f"{name} {model._default_manager.count():,}" for name, model in models.items())
    return f"The workspace holds: {', '.join(counts)}."
