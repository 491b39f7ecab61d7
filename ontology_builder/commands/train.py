import argparse

from classifiers.models import ModelVersion
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.models import retrain, roll_back, use_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--list", action="store_true", help="list the model versions, and train nothing")
    action.add_argument("--rollback", action="store_true", help="go back to the version before, with its thresholds")
    action.add_argument("--use", metavar="VERSION", type=int, help="switch to this version, with its thresholds")


def run(arguments: argparse.Namespace) -> None:
    if arguments.list:
        for model in ModelVersion.objects.order_by("pk"):
            origin = f"learnt from {len(model.trained_on):,} verdicts" if model.correction else "the starter"
            print(f"{model}: {origin}, {model.parser}, {model.created:%Y-%m-%d %H:%M}{', in use' * model.active}")
    elif arguments.rollback:
        print(roll_back(None, Progress()))
    elif arguments.use is not None:
        print(use_model(None, arguments.use, Progress()))
    else:
        print(retrain(None, Progress()))
