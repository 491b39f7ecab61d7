import argparse

from classifiers.models import ModelVersion
from classifiers.scoring.versions import active_model
from relations.lib.errors import UserError
from review.audit.retraining import activate, retrain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--list", action="store_true", help="list the model versions, and train nothing")
    action.add_argument("--rollback", action="store_true", help="go back to the version before, with its thresholds")
    action.add_argument("--use", metavar="VERSION", type=int, help="switch to this version, with its thresholds")


def run(arguments: argparse.Namespace) -> None:
    present = active_model()
    if arguments.list:
        for model in ModelVersion.objects.order_by("pk"):
            origin = f"learnt from {len(model.trained_on):,} verdicts" if model.correction else "the starter"
            print(f"{model}: {origin}, {model.parser}, {model.created:%Y-%m-%d %H:%M}{', in use' * model.active}")
    elif arguments.rollback:
        earlier = ModelVersion.objects.filter(parser=present.parser, pk__lt=present.pk).order_by("pk").last()
        if not earlier:
            raise UserError(f"There is no version before {present}.")
        print(activate(earlier.pk))
    else:
        print(retrain() if arguments.use is None else activate(arguments.use))
