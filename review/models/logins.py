from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class FailedLogin(models.Model):
    """Kept in the database, so that the limit holds across processes and restarts."""

    username = models.TextField()
    address = models.TextField()
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Token(models.Model):
    """A person's key to the API. Only a digest of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    used = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_token_a_name")]
