from django.contrib.auth.models import User
from django.db import models

from relations.models import Term, Triple


class Action(models.TextChoices):
    EDIT = "edit"
    BLOCK = "block"
    MERGE = "merge"
    SPLIT = "split"
    KEEP_APART = "keep_apart"
    EXCLUDE = "exclude"
    DECIDE = "decide"
    SEND_BACK = "send_back"
    THRESHOLD = "threshold"
    GUIDELINE = "guideline"
    AUDIT = "audit"
    MODEL = "model"
    IMPORT = "import"
    RELEASE = "release"
    METADATA = "metadata"
    TEAM = "team"
    PATTERN = "pattern"
    RELATION = "relation"
    CORE = "core"
    SCOPE = "scope"
    ADD_FACT = "add_fact"
    ADD_SYNONYM = "add_synonym"
    UNDO = "undo"


class Change(models.Model):
    """Something that a person changed, other than a vote. Rows are only ever added: an undo is another row."""

    user = models.ForeignKey(User, models.PROTECT, null=True)  # None from the command line
    action = models.CharField(max_length=32, choices=Action)
    summary = models.TextField()
    term = models.ForeignKey(Term, models.PROTECT, null=True, related_name="changes")
    other_term = models.ForeignKey(Term, models.PROTECT, null=True, related_name="+")  # in a merge or a split
    triple = models.ForeignKey(Triple, models.PROTECT, null=True, related_name="changes")
    data = models.JSONField(default=dict)  # what an undo needs
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    created = models.DateTimeField(auto_now_add=True)
