from django.db import models


class ModelVersion(models.Model):
    """The starter model, or a correction over its scores that was learnt from the team's votes."""

    parser = models.CharField(max_length=16)
    starter = models.TextField(default="", db_default="")  # the fingerprint of the shipped model that it builds on
    correction = models.JSONField(default=dict)  # a weight by feature name; empty for the starter
    trained_on = models.JSONField(default=list)  # triple ids
    trial = models.JSONField(default=dict)  # the fields of its `classifiers.scoring.correction.Trial`
    active = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["active"], condition=models.Q(active=True), name="one_active")]

    def __str__(self) -> str:
        return f"model {self.pk}"


class Side(models.TextChoices):
    ACCEPT = "accept", "auto-accept"
    REJECT = "reject", "auto-reject"


class Threshold(models.Model):
    """Where the gate cuts one lane under one model. A lane with no threshold is left to people."""

    class Standing(models.TextChoices):
        UNSET = "unset", "Not set"
        STARTER = "starter"
        MANUAL = "manual"
        CERTIFIED = "certified"
        STALE = "stale"

    model = models.ForeignKey(ModelVersion, models.CASCADE, related_name="thresholds")
    lane = models.CharField(max_length=64)
    accept_from = models.FloatField(null=True)
    standing = models.CharField(max_length=16, choices=Standing, default=Standing.UNSET)
    reject_below = models.FloatField(null=True)
    reject_standing = models.CharField(max_length=16, choices=Standing, default=Standing.UNSET)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "lane"], name="one_threshold_a_lane")]

    def on(self, side: str) -> tuple[float | None, str]:
        """The score and the standing of one side."""
        return (self.accept_from, self.standing) if side == Side.ACCEPT else (self.reject_below, self.reject_standing)

    def put(self, side: str, score: float | None, standing: str) -> None:
        fields = ("accept_from", "standing") if side == Side.ACCEPT else ("reject_below", "reject_standing")
        setattr(self, fields[0], score)
        setattr(self, fields[1], standing)
        self.save(update_fields=fields)
