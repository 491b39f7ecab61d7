"""Runs jobs. Whoever runs one holds its lock, so a running job whose lock is free has lost its process."""

import logging
from contextlib import closing, suppress

from django.db import OperationalError

from ontology_builder.pipeline.progress import Cancelled, Progress
from relations.lib.errors import UserError
from relations.lib.locks import is_locked, lock
from relations.models import Job

MOST_INTERRUPTIONS = 5


def run(job: Job, terminal: bool = False) -> bool:
    """Returns False if someone else has the job."""
    from ontology_builder.jobs.kinds import KINDS

    with lock(_lock_name(job), wait=0) as taken:
        if not taken or not Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(state=Job.State.RUNNING):
            return False
        job.refresh_from_db()
        with closing(Progress(job, terminal)) as progress, suppress(Cancelled):
            try:
                state, message = Job.State.DONE, KINDS[job.kind](job, progress)
            except UserError as error:
                state, message = Job.State.FAILED, str(error)
            except Cancelled:
                raise
            except OperationalError as error:  # a deadlock or a long wait for a lock passes
                _requeue(job, f"The database keeps failing: {error}")
                return True
            except Exception as error:
                logging.getLogger(__name__).exception("Job %s failed", job.pk)
                state, message = Job.State.FAILED, f"An unexpected fault, which the log shows in full: {error!r}"
            progress.save(state=state, message=message, stage="")
    return True


def run_waiting_jobs() -> None:
    while any(run(job) for job in Job.objects.filter(state=Job.State.WAITING).order_by("pk")):
        pass


def requeue_interrupted_jobs() -> None:
    for job in Job.objects.filter(state=Job.State.RUNNING):
        with lock(_lock_name(job), wait=0) as taken:
            if taken:
                _requeue(job, "Its process keeps dying. The machine may be short of memory.")


def is_being_run(job: Job) -> bool:
    return job.state == Job.State.RUNNING and is_locked(_lock_name(job))


def cancel(job: Job) -> None:
    Job.objects.filter(pk=job.pk, state__in=Job.OPEN).update(state=Job.State.CANCELLED, stage="")


def retry(job: Job) -> None:
    ended = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    ended.update(state=Job.State.WAITING, message="", warnings=[], interruptions=0)


def _requeue(job: Job, last_words: str) -> None:
    running = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)
    if job.interruptions + 1 < MOST_INTERRUPTIONS:
        running.update(state=Job.State.WAITING, stage="", interruptions=job.interruptions + 1)
    else:
        running.update(state=Job.State.FAILED, stage="", message=last_words)


def _lock_name(job: Job) -> str:
    return f"job-{job.pk}"
