"""Watches the database for work, and wakes something to do it: a child of the server, or a Celery worker."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection

from ontology_builder.jobs.running import requeue_interrupted_jobs
from relations.lib.locks import is_locked, lock
from relations.models import Job

LOCK = "dispatcher"
TICK_SECONDS = 0.5


def start_dispatcher(wake: Callable[[], None]) -> None:
    """Calls `wake` again and again while a job is open. Of many dispatchers one acts, and the rest stand by."""
    threading.Thread(target=_dispatch, args=[wake], name="dispatcher", daemon=True).start()


def _dispatch(wake: Callable[[], None]) -> None:
    while True:
        try:
            with lock(LOCK, wait=0) as taken:
                while taken:
                    if Job.objects.filter(state__in=Job.OPEN).exists():
                        requeue_interrupted_jobs()
                        wake()
                    time.sleep(TICK_SECONDS)
        except Exception as error:  # the database or Redis is away, and may come back
            logging.getLogger(__name__).warning("Cannot hand out jobs: %s", error)
            connection.close()
        time.sleep(4 * TICK_SECONDS)


def why_jobs_wait() -> str:
    """Empty when something is there to run them."""
    if settings.REDIS_URL:
        from ontology_builder.jobs.broker import broker_is_up

        if not broker_is_up():
            return "Redis cannot be reached, so no job can start."
    if is_locked(LOCK):
        return ""
    return f"No worker is running. Start one with: ontology-builder {'worker' if settings.REDIS_URL else 'serve'}"
