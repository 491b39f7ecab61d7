from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ontology_builder.commands import export
from ontology_builder.commands.source_arguments import add_source_arguments, options_from
from ontology_builder.jobs.following import run_now
from ontology_builder.pipeline.extracting import models_loading
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import add_sources
from relations.lib.errors import UserError
from relations.rdf.write.files import check_target
from relations.sources.local import is_read_from
from relations.sources.mediawiki.addresses import is_wiki_source
from relations.sources.options import SourceOptions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a file, a folder, wikipedia:TITLE, wikipedia:Category:NAME or a page's address",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="export the accepted triples afterwards")
    add_source_arguments(parser)


def run(arguments: Namespace) -> None:
    if arguments.output:
        check_target(arguments.output)
        if any(is_read_from(Path(each), arguments.output) for each in arguments.sources if not is_wiki_source(each)):
            raise UserError(f"{arguments.output} is one of the sources, and would be overwritten. Choose another name.")
    build(arguments.sources, options_from(arguments))
    if arguments.output:
        export.write(arguments.output)


def build(sources: Sequence[str], options: SourceOptions) -> None:
    with models_loading():
        with closing(Progress(terminal=True)) as progress:
            documents = add_sources(sources, options, progress)
        print(documents, flush=True)
        print(run_now("extract", "Build from the command line"), flush=True)
