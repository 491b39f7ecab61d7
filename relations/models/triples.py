from django.db import models

from relations.models.pages import Page
from relations.models.terms import Term


class Status(models.TextChoices):
    AUTO_ACCEPTED = "auto_accepted", "Auto-accepted"
    QUEUED = "queued", "Queued"
    AUTO_REJECTED = "auto_rejected", "Auto-rejected"
    ACCEPTED = "accepted", "Accepted"
    REJECTED = "rejected", "Rejected"
    DISPUTED = "disputed", "Disputed"


IN_ONTOLOGY = (Status.AUTO_ACCEPTED, Status.ACCEPTED)
MACHINE_STATUSES = (Status.AUTO_ACCEPTED, Status.QUEUED, Status.AUTO_REJECTED)
PEOPLE_STATUSES = (Status.ACCEPTED, Status.REJECTED, Status.DISPUTED)
# Neither a candidate nor judged by anyone: its evidence has moved, gone or been excluded, or a term is blocked.
WITHDRAWN = models.Q(status=Status.AUTO_REJECTED) & ~models.Q(withdrawn="")


class Triple(models.Model):
    """One claim between two terms, however many sentences state it."""

    subject = models.ForeignKey(Term, models.PROTECT, related_name="as_subject", db_index=False)
    relation = models.CharField(max_length=16)
    object = models.ForeignKey(Term, models.PROTECT, related_name="as_object")

    # From its best evidence.
    score = models.FloatField(default=0)
    lane = models.CharField(max_length=64)
    doubt = models.TextField(default="")
    outdated = models.BooleanField(default=False)  # its evidence has changed since

    hold = models.TextField(default="")  # a cycle or a conflict, in words
    withdrawn = models.TextField(default="")  # why it is no candidate: no evidence is left, or a term is blocked
    known_from = models.TextField(db_default="", default="")  # the imported ontology that already states it
    sent_back = models.BooleanField(default=False)
    lottery = models.FloatField()  # a fixed number in [0, 1), unrelated to the score, for drawing samples

    # Only the gate writes these two.
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    decided_by = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "relation", "object"], name="one_triple_a_claim")]
        indexes = [
            models.Index(fields=["status", "-score", "relation"], name="triple_queue_order"),
            models.Index(fields=["id"], condition=models.Q(outdated=True), name="outdated_triples"),
            models.Index(fields=["subject"], condition=~models.Q(hold=""), name="held_triples"),
        ]


class Evidence(models.Model):
    """One statement of a triple: a stored `Finding`, a person's addition or a backbone link."""

    page = models.ForeignKey(Page, models.PROTECT, null=True, related_name="evidence")
    triple = models.ForeignKey(Triple, models.PROTECT, null=True, related_name="evidence")  # None until resolved
    relation = models.CharField(max_length=16)
    sentence = models.TextField(default="")

    subject_text = models.TextField()
    subject_start = models.IntegerField(null=True)
    subject_end = models.IntegerField(null=True)
    subject_is_topic = models.BooleanField(default=False)
    subject_link = models.TextField(default="")
    subject_tags = models.TextField(default="")
    subject_determiner = models.TextField(default="")

    object_text = models.TextField()
    object_start = models.IntegerField(null=True)
    object_end = models.IntegerField(null=True)
    object_is_topic = models.BooleanField(default=False)
    object_link = models.TextField(default="")
    object_tags = models.TextField(default="")
    object_determiner = models.TextField(default="")

    proposers = models.JSONField(default=list)
    pattern = models.TextField(default="")
    lane = models.CharField(max_length=64)
    starter_score = models.FloatField()
    score = models.FloatField()  # under the active model version
    scored_by = models.IntegerField(db_default=0, default=0)  # that version's id, or 0 for the starter
    doubt = models.TextField(default="")
    reasons = models.JSONField(default=dict)
    known_from = models.TextField(db_default="", default="")  # set when an imported ontology, not a page, states it
    by_person = models.BooleanField(default=False)  # extracting its page again leaves it in place
