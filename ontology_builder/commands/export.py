import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from ontology_builder.services.publishing import set_metadata
from relations.lib.errors import UserError
from relations.rdf.metadata import Metadata, stored_metadata
from relations.rdf.releases import export_release, release_named
from relations.rdf.write.contents import Options, Style
from relations.rdf.write.files import DEFAULTS, SUFFIXES, Report, export_file
from relations.rdf.write.loading import scope_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=f"ends in one of {' '.join(SUFFIXES)}")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="triples of every status (.csv and .jsonl)")
    which.add_argument("--people-only", action="store_true", help="only what people accepted")
    which.add_argument("--release", metavar="NAME", help="a release, as it was frozen")
    style = parser.add_mutually_exclusive_group()
    for choice, summary in {
        Style.PLAIN: "plain triples, no OWL restrictions",
        Style.SKOS: "a SKOS scheme",
    }.items():
        style.add_argument(f"--{choice}", dest="style", action="store_const", const=choice, help=summary)
    parser.add_argument("--no-provenance", action="store_true", help="leave out pages, sentences and who decided")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--whole", action="store_true", help="everything, whatever scope is saved")
    part.add_argument(
        "--under", action="append", default=[], metavar="CLASS", help="only what is about this class; may be repeated"
    )
    parser.add_argument(
        "--link-imports", action="store_true", help="name imported ontologies instead of repeating them"
    )
    add_metadata_arguments(parser)
    parser.add_argument("--remember", action="store_true", help="keep this metadata for later exports and releases")


def add_metadata_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("metadata", "Each replaces the workspace's own value.")
    group.add_argument("--base-iri", metavar="IRI", help="the start of every term's IRI")
    group.add_argument("--title")
    group.add_argument("--description")
    group.add_argument("--license", help="its address or name")
    group.add_argument("--creator")


def metadata_from(arguments: Namespace) -> Metadata:
    return stored_metadata().changed(**{field.name: getattr(arguments, field.name) for field in fields(Metadata)})


def run(arguments: Namespace) -> None:
    options = Options(
        arguments.style or Style.OWL,
        not arguments.no_provenance,
        arguments.people_only,
        arguments.all,
        tuple(arguments.under),
        arguments.link_imports,
        arguments.whole,
    )
    metadata = metadata_from(arguments)
    if arguments.release is None:
        write(arguments.file, options, metadata)
    elif options != DEFAULTS or metadata != stored_metadata():
        raise UserError("A release is frozen, so --release takes no other option.")
    else:
        print(f"Wrote {export_release(release_named(arguments.release), arguments.file)} to {arguments.file}.")
    if arguments.remember:
        set_metadata(None, metadata)


def write(path: Path, options: Options = DEFAULTS, metadata: Metadata | None = None) -> None:
    report = export_file(path, options, metadata)
    print_repairs(report)
    if scope := ", ".join(map(str, scope_of(options))):
        deprecated = f" Of its terms, {report.deprecated:,} are released ones, now deprecated." * bool(
            report.deprecated
        )
        print(f"Kept to the scope: {scope}.{deprecated} For everything, add --whole.", file=sys.stderr)
    print(f"Wrote {report} to {path}.")


def print_repairs(report: Report) -> None:
    for note in report.left_out:
        print(f"Left out {note}.", file=sys.stderr)
    for note in report.relabelled:
        print(f"{note}.", file=sys.stderr)
