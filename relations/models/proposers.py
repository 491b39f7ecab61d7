from django.db import models

from relations.models.documents import Document
from relations.models.triples import Evidence
from relations.values.findings import OutsideClaim
from relations.values.vocabulary import LONGEST_RELATION


class OutsideCandidate(models.Model):
    """A row of a candidate file. It is kept so that every later extraction of its document sees it."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="outside_candidates")
    system = models.TextField()
    subject = models.TextField()
    relation = models.CharField(max_length=LONGEST_RELATION)
    object = models.TextField()
    sentence = models.TextField()
    score = models.FloatField(null=True)

    def as_claim(self) -> OutsideClaim:
        return OutsideClaim(self.system, self.subject, self.relation, self.object, self.sentence, self.score)


class PatternChoice(models.Model):
    """A pattern that an admin has added, or a built-in one that they have switched."""

    relation = models.CharField(max_length=LONGEST_RELATION)
    text = models.TextField()
    enabled = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["relation", "text"], name="one_choice_a_pattern")]


class Denial(models.Model):
    """A candidate file's word that a claim is wrong. It is kept in words, so that it can come before the page does."""

    system = models.TextField()
    page = models.TextField()
    subject = models.TextField()
    relation = models.CharField(max_length=LONGEST_RELATION)
    object = models.TextField()
    evidence = models.ForeignKey(Evidence, models.SET_NULL, null=True, related_name="denied")
