from argparse import ArgumentParser, Namespace

from relations.ontology.scope import scope_classes
from review.curation.scoping import set_scope


def add_arguments(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("classes", nargs="*", default=[], metavar="CLASS", help="without any, show the scope")
    choice.add_argument("--off", action="store_true", help="put everything in scope")


def run(arguments: Namespace) -> None:
    if arguments.classes or arguments.off:
        print(f"{set_scope(None, arguments.classes).summary}.")
    else:
        print(f"In scope: {', '.join(map(str, scope_classes())) or 'everything'}.")
