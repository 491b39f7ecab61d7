from django.db import models

from relations.models import Document


class Exclusion(models.Model):
    """A document or category whose sentences do not count. A category also covers documents that later builds add."""

    class Scope(models.TextChoices):
        PAGE = "page"
        CATEGORY = "category"

    category = models.TextField(default="")
    document = models.OneToOneField(Document, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["category"], condition=~models.Q(category=""), name="excluded_once")
        ]
