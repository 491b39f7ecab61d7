from django.contrib.auth.models import User
from django.db import models

from relations.models.terms import Term
from relations.values.vocabulary import LONGEST_RELATION


class AddedRelation(models.Model):
    """A `Definition`, but for its patterns. It is never deleted, since votes and releases may name it."""

    name = models.CharField(max_length=LONGEST_RELATION, unique=True)
    wording = models.TextField()
    iri = models.TextField(default="")
    guideline = models.TextField(default="")
    subject_kinds = models.JSONField(default=list)
    object_kinds = models.JSONField(default=list)
    fields = models.JSONField(default=list)
    enabled = models.BooleanField(default=True)


class Question(models.Model):
    """Which members of `kind` have `relation` to `term`, or to something under it? Any part may be left open."""

    class Only(models.TextChoices):
        ANY = "", "Named things and classes"
        INDIVIDUALS = Term.Kind.INDIVIDUAL.value, "Named things"
        CLASSES = Term.Kind.CLASS.value, "Classes"

    kind = models.ForeignKey(Term, models.PROTECT, null=True, related_name="+")
    relation = models.CharField(max_length=LONGEST_RELATION, default="")
    term = models.ForeignKey(Term, models.PROTECT, null=True, related_name="+")
    inverse = models.BooleanField(default=False)  # the answers are the relation's objects
    only = models.CharField(max_length=16, choices=Only, default="")
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None from the command line
