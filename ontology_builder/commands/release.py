from argparse import ArgumentParser, Namespace
from pathlib import Path

from ontology_builder.commands.export import add_metadata_arguments, metadata_from, print_repairs
from ontology_builder.services.publishing import publish_release
from relations.lib.errors import UserError
from relations.rdf.releases import (
    changes_in,
    check_release_target,
    export_release,
    preview,
    previous,
    release_named,
    releases,
)
from relations.rdf.write.contents import Options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="such as 1.0; without it, list the releases")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("-o", "--output", type=Path, metavar="FILE", help="also write the new release to this file")
    action.add_argument(
        "--changes", action="store_true", help="only list what NAME changed, or what has changed since the last release"
    )
    parser.add_argument("--people-only", action="store_true", help="only what people accepted")
    parser.add_argument("--no-provenance", action="store_true", help="leave out pages, sentences and who decided")
    add_metadata_arguments(parser)


def run(arguments: Namespace) -> None:
    options = Options(provenance=not arguments.no_provenance, people_only=arguments.people_only)
    if arguments.changes:
        changes = changes_in(release_named(arguments.name)) if arguments.name else preview(options)[0]
        print(changes.listing())
    elif arguments.name is not None:
        _release(arguments, options)
    elif arguments.output:
        raise UserError("Name the new release, as in: release 1.0 -o FILE")
    else:
        lines = [f"{release.name}\t{release.created:%Y-%m-%d}\t{release.summary}" for release in releases()]
        print("\n".join(lines) or "There are no releases yet. Make one with: ontology-builder release NAME")


def _release(arguments: Namespace, options: Options) -> None:
    if arguments.output:
        check_release_target(arguments.output)  # first, since a name can be used only once
    release, report = publish_release(None, arguments.name, options, metadata_from(arguments))
    print_repairs(report)
    print(f"Released {report} as {release.version_iri}")
    if before := previous(release):
        print(f"Since {before}: {release.summary}. To list them: ontology-builder release {release} --changes")
    if arguments.output:
        print(f"Wrote {export_release(release, arguments.output)} to {arguments.output}.")
