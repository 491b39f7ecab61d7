from argparse import ArgumentParser, Namespace

from ontology_builder.jobs.following import run_now
from ontology_builder.services.models import adopt_new_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Scores change and thresholds start afresh. Every verdict is kept."


def run(arguments: Namespace) -> None:
    if adopt_new_model(None):
        print(run_now("extract", "Read the pages again, from the command line"))
    else:
        print("This release’s model has read every page already.")
