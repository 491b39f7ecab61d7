from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.imports import add_ontology, remove_ontology


def add_arguments(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", type=Path, metavar="FILE", help="RDF/XML, Turtle, N-Triples or JSON-LD")
    what.add_argument("--remove", metavar="IRI", help="take an imported ontology out, by its IRI or else its name")
    parser.add_argument("--iri", default="", help="the ontology's IRI, if the file does not state one")


def run(arguments: Namespace) -> None:
    if arguments.file:
        print(add_ontology(None, arguments.file, arguments.iri, Progress()))
    else:
        print(f"{remove_ontology(None, arguments.remove, Progress()).summary}.")
