from typing import Any

from django.db import models


class Setting(models.Model):
    """A choice that belongs to the workspace, and so travels with its backups."""

    name = models.CharField(max_length=100, primary_key=True)
    value = models.JSONField()

    @classmethod
    def read(cls, name: str, default: Any) -> Any:
        return next(iter(cls.objects.filter(name=name).values_list("value", flat=True)), default)

    @classmethod
    def write(cls, name: str, value: Any) -> None:
        cls.objects.update_or_create(name=name, defaults={"value": value})
