from django.db import models

from relations.models import Page


class Exclusion(models.Model):
    """A page or category whose sentences do not count. A category also covers pages that later builds add."""

    class Scope(models.TextChoices):
        PAGE = "page"
        CATEGORY = "category"

    category = models.TextField(default="")
    page = models.OneToOneField(Page, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["category"], condition=~models.Q(category=""), name="excluded_once")
        ]
