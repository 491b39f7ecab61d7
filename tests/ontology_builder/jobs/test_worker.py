"""A worker whose processes are spawned, as on macOS and Windows, and not forked."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psutil
import psycopg2
import pytest

from tests.support.needs import need_program
from tests.support.processes import Workspace, redis_server, running

pytestmark = pytest.mark.system
# Changes the default, as those systems do. A spawned process would fail if its start method were already set.
SPAWN = "from billiard import context as c; c._default_context._default_context = c.SpawnContext()\n"
# Celery kills a process that takes four seconds to start, unless it is told otherwise.
SLOW_START = "import sys, time; time.sleep(5 * ('--billiard-fork' in sys.argv))\n"
# On Windows, Celery has no event loop and uses another pool.
NO_EVENT_LOOP = "from celery.worker import WorkController; WorkController.should_use_eventloop = lambda _: False\n"


@pytest.mark.parametrize("start_up", [SPAWN + SLOW_START, SPAWN + NO_EVENT_LOOP], ids=["as-macos", "as-windows"])
def test_spawned_processes_run_jobs_and_outlive_their_database_connection(tmp_path, saved, postgres_url, start_up):
    need_program("redis-server")
    with redis_server() as redis_url:
        team = Workspace(tmp_path / "workspace", DATABASE_URL=postgres_url, REDIS_URL=redis_url)
        environment = team.environment | {"PYTHONPATH": str(saved("site/sitecustomize.py", start_up).parent)}
        line = [Path(sys.executable).with_name("ontology-builder"), "worker", "--concurrency=1"]
        with running(line, env=environment, stdout=subprocess.PIPE, text=True) as worker:
            assert "ready" in worker.stdout.readline()
            assert any("--billiard-fork" in child.cmdline() for child in psutil.Process(worker.pid).children())

            build(team, saved("Zig.txt", "Zig is a programming language."))
            drop_connections(postgres_url)
            build(team, saved("Gecko.txt", "Gecko is a browser engine."), "-o", tmp_path / "both.owl")

            worker.terminate()
            assert worker.wait(60) == 0
    assert "programming language" in (tmp_path / "both.owl").read_text()
    assert "browser engine" in (tmp_path / "both.owl").read_text()


def build(team, *arguments):
    with team.running("build", *arguments) as process:
        assert process.wait(120) == 0


def drop_connections(url):
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    with closing(psycopg2.connect(url)) as database:
        database.cursor().execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
