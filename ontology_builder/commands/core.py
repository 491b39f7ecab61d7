from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.services.core import core_in_words, use_core
from relations.core.choice import core_texts


def add_arguments(parser: ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--extend", type=Path, metavar="FILE", help="add this Turtle file's classes to the shipped core"
    )
    action.add_argument("--replace", type=Path, metavar="FILE", help="use this Turtle file in its place")
    action.add_argument("--default", action="store_true", help="use the shipped core alone")
    action.add_argument("--off", action="store_true", help="use none")
    action.add_argument("--show", action="store_true", help="print the core in use, as Turtle")


def run(arguments: Namespace) -> None:
    if arguments.show and core_texts():
        print("\n".join(core_texts()), end="")
    elif arguments.extend or arguments.replace or arguments.default or arguments.off:
        shipped = bool(arguments.extend or arguments.default)
        print(f"{use_core(None, shipped, arguments.extend or arguments.replace).summary}.")
    else:
        print(f"This workspace uses {core_in_words()}.")
