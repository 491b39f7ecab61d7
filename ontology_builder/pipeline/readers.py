"""Scores move with the model and with onnxruntime's version, so all who work on one job must have the same."""

import logging
import socket
from importlib.metadata import version

from classifiers.scoring import starter
from relations.lib.errors import UserError
from relations.models import Job, Setting

READER = "reader"


def this_reader() -> str:
    return f"model {starter.fingerprint()} on onnxruntime {version('onnxruntime')}"


def _reader_of(job: Job) -> str | None:
    number, reader = Setting.read(READER, (None, None))
    return reader if number == job.pk else None


def begin_with_this_reader(job: Job) -> None:
    if (earlier := _reader_of(job)) not in (None, this_reader()):
        Setting.write(READER, (None, None))  # so that a retry goes on
        raise UserError(
            f"This job began with {earlier}, but {socket.gethostname()} has {this_reader()}. "
            "Install the same versions on every worker, and try again."
        )
    Setting.write(READER, (job.pk, this_reader()))


def may_help(job: Job) -> bool:
    if (reader := _reader_of(job)) not in (None, this_reader()):
        logging.getLogger(__name__).warning("Job %s uses %s, and this worker has %s.", job.pk, reader, this_reader())
    return reader in (None, this_reader())
