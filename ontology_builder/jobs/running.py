"""Runs jobs. Whoever runs one holds its lock, so a running job whose lock is free has lost its process."""

import logging
from contextlib import closing

from django.db import OperationalError

from ontology_builder.jobs.kinds import KINDS
from ontology_builder.pipeline.extracting import pending_documents
from ontology_builder.pipeline.progress import Cancelled, Progress
from ontology_builder.services.workspace import explanation_of
from relations.lib.counting import counted
from relations.lib.locks import is_locked, lock
from relations.models import Job

MOST_INTERRUPTIONS = 5


def run(job: Job, terminal: bool = False) -> bool:
    """Returns False if someone else has the job."""
    with lock(_lock_name(job), wait=0) as taken:
        if not taken or not Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(state=Job.State.RUNNING):
            return False
        job.refresh_from_db()
        try:
            with closing(Progress(job, terminal)) as progress:
                state, message = _outcome(job, progress)
                progress.save(state=state, message=message, stage="")
        except Cancelled:
            _say_what_is_left(job)
        except OperationalError as error:  # a deadlock or a long wait for a lock passes
            _requeue(job, f"The database keeps failing: {error}")
    return True


def _outcome(job: Job, progress: Progress) -> tuple[str, str]:
    try:
        return Job.State.DONE, KINDS[job.kind].run(job, progress)
    except (Cancelled, OperationalError):
        raise
    except Exception as error:
        if explained := explanation_of(error):
            return Job.State.FAILED, explained
        logging.getLogger(__name__).exception("Job %s failed", job.pk)
        return Job.State.FAILED, f"An unexpected fault, which the log shows in full: {error!r}"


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


def cancel(job: Job) -> bool:
    """False when it is too late."""
    still_open = Job.objects.filter(pk=job.pk, state__in=Job.OPEN, cancellable=True)
    still_open.update(state=Job.State.CANCELLED, stage="")
    _say_what_is_left(job)
    return job.state == Job.State.CANCELLED


def _say_what_is_left(job: Job) -> None:
    job.refresh_from_db()
    words = [job.arguments.get("pages", ""), KINDS[job.kind].if_cancelled]
    if waiting := pending_documents().count():
        words.append(f"Still to be extracted, by Retry or the next build: {counted(waiting, 'page')}.")
    Job.objects.filter(pk=job.pk, state=Job.State.CANCELLED).update(message=" ".join(words).strip())
    job.refresh_from_db()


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
