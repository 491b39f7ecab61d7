from django.db import models
from django.utils import timezone


class FailedLogin(models.Model):
    """Kept in the database, so that the limit holds across processes and restarts."""

    username = models.TextField()
    address = models.TextField()
    created = models.DateTimeField(default=timezone.now, db_index=True)
