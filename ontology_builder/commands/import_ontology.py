from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.services.settling import settle
from relations.rdf.read.storing import import_ontology, remove_import
from review.decisions.history import record


def add_arguments(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", type=Path, metavar="FILE", help="RDF/XML, Turtle, N-Triples or JSON-LD")
    what.add_argument("--remove", metavar="IRI", help="take an imported ontology out again")
    parser.add_argument("--iri", default="", help="the ontology's IRI, if the file does not state one")


def run(arguments: Namespace) -> None:
    message = import_ontology(arguments.file, arguments.iri) if arguments.file else remove_import(arguments.remove)
    record(None, "import", message)
    settle()
    print(message)
