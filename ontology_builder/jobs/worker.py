"""The Celery app. A message carries nothing: it wakes a worker, which finds its work in the database.

So a message that is lost or comes twice does no harm, and the dispatcher sends another while work remains.
"""

import sys
from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import connection

from ontology_builder.jobs.broker import broker, broker_url
from ontology_builder.jobs.dispatch import start_dispatcher
from ontology_builder.jobs.running import run_waiting_jobs
from ontology_builder.pipeline.extracting import extracting_jobs, help_extracting
from relations.lib.errors import UserError
from relations.models import Job

# Named after the database, so that workspaces can share a Redis.
QUEUE = f"ontology-builder:{settings.DATABASES['default']['NAME']}"

app = Celery("ontology_builder", broker=broker_url())
app.conf.update(
    task_default_queue=QUEUE,
    task_ignore_result=True,
    task_publish_retry=False,
    # A busy worker takes no message that an idle one could act on. A prefetch limit would do that too, but an
    # acknowledgement that fails while Redis restarts would use it up for good.
    worker_disable_prefetch=True,
    worker_prefetch_multiplier=0,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # A spawned process, as on macOS and Windows, loads Django anew. By default it is killed after four seconds.
    worker_proc_alive_timeout=120,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)


@app.task
def work() -> None:
    connection.close()  # it may have broken while idle, and Celery closes it only in forked processes
    run_waiting_jobs()
    if extracting_jobs().exists():
        try:
            help_extracting()
        except UserError as error:
            extracting_jobs().update(state=Job.State.FAILED, stage="", message=str(error))


@signals.worker_ready.connect
def _start_dispatching(**_: Any) -> None:
    start_dispatcher(_wake_a_worker)
    print("The worker is ready (Ctrl+C stops).", file=sys.__stdout__, flush=True)  # Celery takes over sys.stdout


def _wake_a_worker() -> None:
    wanted = Job.objects.filter(state=Job.State.WAITING).exists() or extracting_jobs().exists()
    if wanted and not broker().llen(QUEUE):
        work.delay()
