import json
from collections.abc import Collection
from typing import Any

from django.db import models
from django.db.models.functions import Cast

from relations.lib.prepared import prepared


class Setting(models.Model):
    """A choice that belongs to the workspace, and so travels with its backups."""

    name = models.CharField(max_length=100, primary_key=True)
    value = models.JSONField()

    @classmethod
    def read(cls, name: str, default: Any) -> Any:
        return next((json.loads(text) for (text,) in _stored((), name)), default)

    @classmethod
    def write(cls, name: str, value: Any) -> None:
        cls.objects.update_or_create(name=name, defaults={"value": value})


@prepared
def _stored(_: Collection[int], name: str) -> models.QuerySet:
    return Setting.objects.filter(name=name).values_list(Cast("value", models.TextField()))
