from argparse import ArgumentParser, Namespace
from contextlib import closing

from ontology_builder.jobs import run_now
from ontology_builder.pipeline.reading import refresh_pages, stored_wikis
from ontology_builder.progress import Progress
from relations.errors import UserError
from relations.sources import SourceOptions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--contact", help="your e-mail or web address, which Wikipedia asks of every client")


def run(arguments: Namespace) -> None:
    if not (wikis := stored_wikis()):
        raise UserError("No stored page came from a wiki. To update pages from a file, build the file again.")
    options = SourceOptions(contact=arguments.contact) if arguments.contact else SourceOptions()
    with closing(Progress(terminal=True)) as progress:
        pages = refresh_pages(wikis, options, progress)
    print(pages, flush=True)
    print(run_now("extract", "Refresh from the command line"))
