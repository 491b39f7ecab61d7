"""Sees a job through from the command line."""

import time
from contextlib import closing

from django.conf import settings

from ontology_builder.jobs.dispatch import why_jobs_wait
from ontology_builder.jobs.running import cancel, requeue_interrupted_jobs, run
from ontology_builder.pipeline.progress import Progress
from relations.lib.errors import UserError
from relations.models import Job

PATIENCE_SECONDS = 60


def run_now(kind: str, title: str) -> str:
    """Does the job with a progress bar, or follows the worker that does. Returns its message."""
    requeue_interrupted_jobs()
    job = Job.start(kind, title)
    try:
        with closing(Progress(terminal=True)) as progress:
            _follow(job, progress)
    except KeyboardInterrupt:
        if cancel(job):
            progress.warn(job.message)
        raise
    if job.state != Job.State.DONE:
        raise UserError(f"The job was cancelled. {job.message}" if job.state == Job.State.CANCELLED else job.message)
    return job.message


def _follow(job: Job, progress: Progress) -> None:
    attended_at = time.monotonic()
    while job.is_open:
        if not settings.REDIS_URL and run(job, terminal=True):
            job.refresh_from_db()
            continue
        time.sleep(0.1)
        requeue_interrupted_jobs()
        warned = len(job.warnings)
        job.refresh_from_db()
        for warning in job.warnings[warned:]:
            progress.warn(warning)
        if job.stage:
            progress.show(job.stage, job.done, job.total)
        if job.state != Job.State.WAITING or not settings.REDIS_URL or not (reason := why_jobs_wait()):
            attended_at = time.monotonic()
        elif time.monotonic() - attended_at > PATIENCE_SECONDS:
            raise UserError(f"{reason}\nThe pages are stored, and the job is still waiting.")
        elif time.monotonic() - attended_at > 3:
            progress.show(reason)
