from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from classifiers.models import ModelVersion
from relations.models import Evidence, Triple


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

    triple = models.ForeignKey(Triple, models.PROTECT, related_name="votes")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="votes")
    verdict = models.CharField(max_length=8, choices=Verdict)
    purpose = models.CharField(max_length=16, choices=Purpose)
    current = models.BooleanField(default=True)  # it counts towards the triple's status
    independent = models.BooleanField(default=True)  # a first, blind verdict: it counts towards agreement
    seconds = models.FloatField(null=True)
    created = models.DateTimeField(default=timezone.now)

    # What the person was shown. Evidence comes and goes with its page, so the words are copied.
    evidence = models.ForeignKey(Evidence, models.SET_NULL, null=True, related_name="votes")
    subject_text = models.TextField()
    relation = models.CharField(max_length=16)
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
