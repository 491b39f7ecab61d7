"""Retraining, and switching between model versions."""

from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from classifiers.models import ModelVersion
from classifiers.scoring.versions import active_model, adopt_shipped_model, switch_to
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.settling import settle
from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from review.audit.retraining import Retraining, carry_over_choices, try_retraining, usable_model
from review.decisions.history import record
from review.models import Action


@dataclass(frozen=True)
class Switch:
    model: ModelVersion

    def __str__(self) -> str:
        return f"Now using {self.model}, with its own thresholds."


def retrain(user: User | None, progress: Progress) -> Retraining:
    progress.show("Training")
    with terms_lock():
        settle()  # an earlier run may have been killed between adopting a model and scoring with it
        outcome = try_retraining(user, before_adopting=progress.commit)
        if outcome.adopted:
            settle()
    return outcome


def use_model(user: User | None, model_id: int, progress: Progress) -> Switch:
    """Brings a version back, with the thresholds that it had."""
    progress.show("Scoring")
    with terms_lock():
        present, model = active_model(), usable_model(model_id)
        progress.commit()
        if model != present:
            with transaction.atomic():
                switch_to(model)
                record(user, Action.MODEL, f"Switched from {present} to {model}")
        settle()
    return Switch(model)


@transaction.atomic
def adopt_new_model(user: User | None) -> int:
    """Returns how many documents are now to be extracted again."""
    earlier, count = active_model(), adopt_shipped_model()
    if active_model() != earlier:
        carry_over_choices(earlier)
    if count:
        record(user, Action.MODEL, f"Began reading {counted(count, 'page')} again, with this release’s model")
    return count


def roll_back(user: User | None, progress: Progress) -> Switch:
    present = active_model()
    earlier = (
        ModelVersion.objects.filter(parser=present.parser, starter=present.starter, pk__lt=present.pk)
        .order_by("pk")
        .last()
    )
    if not earlier:
        raise UserError(f"There is no version before {present}.")
    return use_model(user, earlier.pk, progress)
