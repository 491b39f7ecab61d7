from django.db import models

from classifiers.models import Side, Threshold
from classifiers.statistics.certification import Plan
from relations.models import Triple

DEFAULT_TARGET = 0.9


class Audit(models.Model):
    """The random sample that checks one side of one threshold."""

    threshold = models.ForeignKey(Threshold, models.CASCADE, related_name="audits")
    side = models.CharField(max_length=8, choices=Side)
    target = models.FloatField(default=DEFAULT_TARGET)
    asked_until = models.PositiveIntegerField(default=0)  # an admin wants it tuned, on a sample of this size
    note = models.TextField(default="")  # why the threshold last moved or went stale

    # Fixed when the sample is drawn.
    body = models.JSONField(default=list)  # a fingerprint of the lane's triples and scores
    cuts = models.JSONField(default=list)

    # Follow from the votes.
    judged = models.PositiveIntegerField(default=0)  # the length of the fully judged prefix
    goal = models.PositiveIntegerField(default=0)  # the length that is asked for
    certified = models.FloatField(null=True)  # the loosest score that the sample proves
    warning = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["threshold", "side"], name="one_audit_a_side")]

    @property
    def plan(self) -> Plan:
        return Plan(self.target, self.cuts)

    # Auto-rejecting is auto-accepting seen in a mirror, so one set of statistics serves both.

    def confidence(self, score: float) -> float:
        """The small step keeps a triple that scores exactly `reject_below` out, as the gate does."""
        return score if self.side == Side.ACCEPT else 1 - score - 1e-9

    def mirrored(self, value: float | None) -> float | None:
        """Turns a threshold into a cut on confidences, and back."""
        return value if value is None or self.side == Side.ACCEPT else round(1 - value, 8)


class AuditItem(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveIntegerField()
    triple = models.ForeignKey(Triple, models.CASCADE, related_name="audit_items")
    confidence = models.FloatField()
    turn = models.FloatField(null=True, db_index=True)  # lowest first; None while it lies beyond the audit's goal

    class Meta:
        constraints = [models.UniqueConstraint(fields=["audit", "position"], name="one_item_a_position")]
