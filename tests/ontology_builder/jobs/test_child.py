"""The server's child, kept in mid-job by a lock that the job needs."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from relations.sources.storing import STORING
from tests.support.processes import served_address, wait_until

pytestmark = pytest.mark.system


@contextmanager
def serving(workspace):
    with workspace.running("serve", "--port", 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        served_address(server)
        yield server


def job_state(workspace):
    with closing(sqlite3.connect(workspace.home / "workspace.sqlite3")) as database:
        return database.execute("SELECT state FROM relations_job").fetchone()[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_the_child_dies_with_its_own_server_and_has_no_pipe_to_read(workspace, stop):
    workspace.output("status")
    add_a_job = "import django; django.setup(); from relations.models import Job; Job.start('extract', '')"
    subprocess.run([sys.executable, "-c", add_a_job], env=workspace.environment, check=True)

    with FileLock(workspace.home / "locks" / STORING), serving(workspace) as server:
        wait_until(lambda: job_state(workspace) == "running", seconds=60)
        [child] = psutil.Process(server.pid).children()
        if sys.platform == "linux":
            assert Path(f"/proc/{child.pid}/fd/0").samefile(os.devnull)
        with serving(workspace):
            assert not has_ended(child)
            server.send_signal(stop)
            wait_until(lambda: has_ended(child), seconds=20)
    assert job_state(workspace) in ("running", "waiting")
