from django.db import models


class Exclusion(models.Model):
    """A page or category whose sentences do not count. It also covers pages that later builds add."""

    class Scope(models.TextChoices):
        PAGE = "page"
        CATEGORY = "category"

    scope = models.CharField(max_length=16, choices=Scope)
    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "name"], name="excluded_once")]
