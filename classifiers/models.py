from django.db import models


class ModelVersion(models.Model):
    """The starter model, or a correction over its scores that was learnt from the team's votes."""

    parser = models.CharField(max_length=16)
    correction = models.JSONField(default=dict)
    active = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["active"], condition=models.Q(active=True), name="one_active")]

    def __str__(self) -> str:
        return f"model {self.pk}"


class Threshold(models.Model):
    """Where the gate cuts one lane under one model. A lane with no threshold is left to people."""

    class Standing(models.TextChoices):
        STARTER = "starter"
        MANUAL = "manual"
        CERTIFIED = "certified"
        STALE = "stale"

    model = models.ForeignKey(ModelVersion, models.CASCADE, related_name="thresholds")
    lane = models.CharField(max_length=64)
    accept_from = models.FloatField(null=True)
    reject_below = models.FloatField(null=True)
    standing = models.CharField(max_length=16, choices=Standing)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "lane"], name="one_threshold_a_lane")]
