from argparse import ArgumentParser, Namespace
from contextlib import closing

from ontology_builder.commands.source_arguments import add_contact_argument, options_from
from ontology_builder.jobs.following import run_now
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import refresh_documents, stored_wikis
from relations.lib.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    add_contact_argument(parser)


def run(arguments: Namespace) -> None:
    if not (wikis := stored_wikis()):
        raise UserError("No stored page came from a wiki. To update pages from a file, build the file again.")
    with closing(Progress(terminal=True)) as progress:
        documents = refresh_documents(wikis, options_from(arguments), progress)
    print(documents, flush=True)
    print(run_now("extract", "Refresh from the command line"))
