from django.db import models

from relations.models.pages import Page


class Term(models.Model):
    class Kind(models.TextChoices):
        CLASS = "class"
        INDIVIDUAL = "individual"

    label = models.TextField()
    # The IRI's local name. It is fixed when the term is made, so that a rename breaks nobody's links.
    slug = models.TextField(unique=True)
    imported_iri = models.TextField(default="")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.CLASS)
    aliases = models.JSONField(default=list)
    definition = models.TextField(default="")
    url = models.TextField(default="")  # its Wikipedia page, stored or only linked to
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="terms")
    edited = models.JSONField(default=list)  # the fields that a person has set, which no build changes
    blocked = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="absorbed")

    def __str__(self) -> str:
        return self.label
