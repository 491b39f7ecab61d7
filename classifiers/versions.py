"""The workspace's model versions."""

from django.conf import settings
from django.db import transaction

from classifiers import starter
from classifiers.models import ModelVersion, Threshold


def active_model() -> ModelVersion:
    return ModelVersion.objects.filter(active=True).first() or _install_starter()


@transaction.atomic
def _install_starter() -> ModelVersion:
    model, created = ModelVersion.objects.get_or_create(active=True, defaults={"parser": settings.PARSER})
    if created and model.parser == starter.PARSER:
        Threshold.objects.bulk_create(
            Threshold(model=model, lane=lane, accept_from=score, standing=Threshold.Standing.STARTER)
            for lane, score in starter.starter_thresholds().items()
        )
    return model
