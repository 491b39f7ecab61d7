from typing import Any

from django.contrib.auth.models import User
from django.db import models


class Job(models.Model):
    """Work that outlasts a request. Any layer may start one; `ontology_builder.jobs` runs them."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (State.WAITING, State.RUNNING)

    kind = models.CharField(max_length=32)
    title = models.TextField()
    arguments = models.JSONField(default=dict)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None from the command line
    cancellable = models.BooleanField(default=True)  # False while it makes a change that must be finished
    state = models.CharField(max_length=16, choices=State, default=State.WAITING, db_index=True)
    message = models.TextField(default="")  # its result, or why it failed
    warnings = models.JSONField(default=list)
    stage = models.TextField(default="")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)  # 0 when unknown
    interruptions = models.PositiveIntegerField(default=0)  # how often its process has died or lost the database
    created = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return f"/manage/jobs/{self.pk}/"

    @classmethod
    def start(cls, kind: str, title: str, user: User | None = None, **arguments: Any) -> "Job":
        """A job that is still waiting will see the same data, so asking twice gives the same job."""
        waiting = cls.objects.filter(state=cls.State.WAITING, kind=kind).order_by("pk")
        same = next((job for job in waiting if job.arguments == arguments), None)
        return same or cls.objects.create(kind=kind, title=title, user=user, arguments=arguments)

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN


class UploadPart(models.Model):
    """A piece of a file that a job will read. It is in the database because workers share nothing else."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="upload_parts")
    file_number = models.PositiveIntegerField()
    content = models.BinaryField()
