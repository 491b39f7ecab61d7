from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from classifiers.models import ModelVersion
from relations.models import Evidence, Triple
from relations.values.vocabulary import LONGEST_RELATION


class Vote(models.Model):
    """One person's verdict. It is never deleted: an undo or a change of mind only ends its being current."""

    class Verdict(models.TextChoices):
        ACCEPT = "accept"
        REJECT = "reject"

    class Purpose(models.TextChoices):
        QUEUE = "queue"
        AUDIT = "audit"
        OVERLAP = "overlap"
        CALIBRATION = "calibration"
        ADJUDICATION = "adjudication"
        IMPORT = "import"
        BULK = "bulk"
        ADDED = "added"

    class Reason(models.TextChoices):
        NOT_STATED = "not_stated", "The text does not say this"
        WRONG_TERM = "wrong_term", "A term is wrong or broken"
        WRONG_RELATION = "wrong_relation", "Wrong relation or direction"
        VAGUE = "vague", "Too vague to be useful"
        NOT_A_FACT = "not_a_fact", "Negated, planned or hypothetical"

    # An admin's ruling settles a triple, whatever the other votes say.
    RULINGS = (Purpose.ADJUDICATION, Purpose.BULK)

    triple = models.ForeignKey(Triple, models.PROTECT, related_name="votes")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="votes")
    verdict = models.CharField(max_length=8, choices=Verdict)
    purpose = models.CharField(max_length=16, choices=Purpose)
    current = models.BooleanField(default=True)  # it counts towards the triple's status
    independent = models.BooleanField(default=True)  # a first, blind verdict: it counts towards agreement
    seconds = models.FloatField(null=True)
    created = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=16, choices=Reason, default="")
    comment = models.TextField(default="")
    token = models.UUIDField(null=True, unique=True)  # made by the browser, so that a repeated request is one vote
    retracted = models.BooleanField(default=False)  # undone, as opposed to replaced or sent back
    replaced_by = models.ForeignKey("self", models.PROTECT, null=True, related_name="replaced")
    fix_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="fixes")  # the rejection that it mends

    # What the person was shown. Evidence comes and goes with its document, so the words are copied.
    evidence = models.ForeignKey(Evidence, models.SET_NULL, null=True, related_name="votes")
    subject_text = models.TextField()
    relation = models.CharField(max_length=LONGEST_RELATION)
    object_text = models.TextField()
    sentence = models.TextField(default="")
    page_title = models.TextField(default="")
    model = models.ForeignKey(ModelVersion, models.PROTECT)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["triple", "annotator"], condition=models.Q(current=True), name="one_vote_a_person"
            )
        ]
        indexes = [models.Index(fields=["annotator", "-created"], name="votes_of_a_person")]


class Skip(models.Model):
    """A card that a person left without a verdict. With `to_admin`, the triple waits for a ruling."""

    triple = models.ForeignKey(Triple, models.CASCADE, related_name="skips", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, related_name="skips")
    to_admin = models.BooleanField(default=False)
    comment = models.TextField(default="")
    token = models.UUIDField(null=True, unique=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["triple", "annotator"], name="one_skip_a_person")]
