from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from relations.models import Triple


class Lease(models.Model):
    """A card in someone's hand. Nobody else is dealt it until it expires."""

    triple = models.ForeignKey(Triple, models.CASCADE, related_name="leases", db_index=False)
    annotator = models.ForeignKey(User, models.CASCADE, related_name="leases")
    hand = models.UUIDField()  # the browser tab
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["triple", "annotator"], name="one_lease_a_person")]


class SecondOpinion(models.Model):
    """An overlap item that has its first verdict, and who is to give the other."""

    triple = models.OneToOneField(Triple, models.CASCADE, related_name="second_opinion")
    first = models.ForeignKey(User, models.PROTECT, related_name="+")
    second = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None: whoever comes
    given = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(given=False), name="awaited_opinions")]


class CalibrationRound(models.Model):
    """Triples that everyone judges before anything else."""

    triples = models.ManyToManyField(Triple, related_name="rounds")
    open = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["open"], condition=models.Q(open=True), name="one_open_round")]


class Look(models.Model):
    """When a person last had pages that show others' verdicts. It is kept only when that could spoil a blind one."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    unveiled_at = models.DateTimeField(null=True)  # when those included triples that they had yet to judge
