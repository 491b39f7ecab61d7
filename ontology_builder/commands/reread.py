from argparse import ArgumentParser, Namespace

from ontology_builder.jobs.following import run_now
from ontology_builder.services.models import adopt_new_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Scores change and thresholds start afresh. Every verdict is kept."


def run(arguments: Namespace) -> None:
    if adopt_new_model(None):
        print("The thresholds are the new model’s starters. Targets, and what was turned off, are kept.", flush=True)
        print(run_now("extract", "Read the pages again, from the command line"))
    else:
        print("This release’s model has read every page already.")
