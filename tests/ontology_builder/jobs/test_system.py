"""Real processes, killed in mid-work. Whatever happens, the result is that of an undisturbed build."""

import json
import re
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import psutil
import psycopg2
import pytest
import requests

from benchmarks.annotator import PASSWORD, Annotator
from tests.support.needs import need_program
from tests.support.pages import made_up_pages, write_pages
from tests.support.processes import Workspace, free_port, redis_server, served_address, wait_until

pytestmark = pytest.mark.system
PAGES = 500
PIPED = {"stdout": subprocess.PIPE, "text": True}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_pages(tmp_path_factory.mktemp("source") / "pages.jsonl", made_up_pages(PAGES))


@pytest.fixture(scope="module")
def undisturbed(source, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("undisturbed") / "workspace", ONTOLOGY_BUILDER_PROCESSES="2")
    assert f"{PAGES} new" in workspace.output("build", source)
    found = exports(workspace)
    assert found["jsonl"].count("\n") > 2 * PAGES
    return found


@pytest.fixture
def team(tmp_path, postgres_url):
    """Gives machines that share a database and Redis, and no folder."""
    need_program("redis-server")
    port = free_port()
    services = {"DATABASE_URL": postgres_url, "REDIS_URL": f"redis://127.0.0.1:{port}/0"}
    return port, [Workspace(tmp_path / name, **services) for name in ("desk", "first", "second")]


def exports(workspace):
    files = {kind: workspace.home.with_suffix(f".{kind}") for kind in ("jsonl", "owl")}
    workspace.output("export", files["jsonl"], "--all")
    workspace.output("export", files["owl"])
    return {kind: file.read_text() for kind, file in files.items()}


def query(workspace, sql):
    url = workspace.environment.get("DATABASE_URL")
    with closing(psycopg2.connect(url) if url else sqlite3.connect(workspace.home / "workspace.sqlite3")) as database:
        cursor = database.cursor()
        cursor.execute(sql)
        return [row[0] for row in cursor.fetchall()]


def extracted(workspace):
    return query(workspace, "SELECT COUNT(*) FROM relations_document WHERE NOT pending")[0]


def kill_alone(process):
    """Kills one process, and expects its children to notice."""
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    wait_until(lambda: not any(map(is_alive, children)), seconds=60)
    return children


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def upload(address, path):
    with requests.Session() as session:
        session.trust_env = False

        def post(page, data, **files):
            return session.post(
                address + page, data | {"csrfmiddlewaretoken": session.cookies["csrftoken"]}, files=files
            )

        session.get(f"{address}/login/")
        post("/login/", {"username": "ada", "password": PASSWORD})
        response = post("/manage/sources/upload/", {}, uploads=(path.name, path.read_bytes()))
        assert re.search(r"/manage/jobs/\d+/$", response.url)


def health(address):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"{address}/health/").json()


def test_a_killed_build_resumes_to_the_same_result(workspace, source, undisturbed):
    with workspace.running("build", source, **PIPED) as build:
        build.stdout.readline()
        wait_until(lambda: extracted(workspace))
        kill_alone(build)
    assert 0 < extracted(workspace) < PAGES

    assert f"0 new, 0 changed, {PAGES} unchanged" in workspace.output("build", source)
    assert exports(workspace) == undisturbed
    assert query(workspace, "SELECT state FROM relations_job") == ["done"]


def test_a_killed_server_keeps_every_vote_and_finishes_its_job(workspace, source, undisturbed, tmp_path):
    def jobs():
        return query(workspace, "SELECT state FROM relations_job ORDER BY id")

    workspace.output("adduser", "ada", "--admin", "--password-stdin", stdin=PASSWORD)
    with workspace.running("serve", "--port", 0, **PIPED) as server:
        address = served_address(server)
        upload(address, write_pages(tmp_path / "few.jsonl", made_up_pages(30)))
        wait_until(lambda: jobs() == ["done"])
        annotator = Annotator(address, "ada")
        upload(address, source)
        wait_until(lambda: extracted(workspace) > 30)
        acknowledged = [annotator.vote("accept") for _ in range(2)]
        assert kill_alone(server)
    assert jobs() == ["done", "running"]

    with workspace.serving():
        wait_until(lambda: jobs() == ["done", "done"])
    assert set(query(workspace, "SELECT token FROM review_vote WHERE current")) == set(acknowledged)
    rows, expected = (map(json.loads, each["jsonl"].splitlines()) for each in (exports(workspace), undisturbed))
    unlike = {"status": "", "source": ""}  # an upload has a name, and a build a path
    assert [row | unlike for row in rows] == [row | unlike for row in expected]


def test_two_workers_give_the_same_export_as_the_embedded_mode(team, source, undisturbed):
    port, (desk, first, second) = team
    with redis_server(port), first.running("worker", "--concurrency=1"), second.running("worker", "--concurrency=1"):
        desk.output("build", source)
    assert exports(desk) == undisturbed


def test_a_job_outlives_its_worker_and_redis(team, source, undisturbed):
    port, (desk, first, second) = team
    desk.output("adduser", "ada", "--admin", "--password-stdin", stdin=PASSWORD)
    with ExitStack() as redis, desk.serving() as address:
        redis.enter_context(redis_server(port))
        upload(address, source)
        assert "No worker is running" in health(address)["jobs"]

        with second.running("worker", "--concurrency=1") as worker:
            wait_until(lambda: extracted(desk))
            redis.close()
            kill_alone(worker)
        assert extracted(desk) < PAGES
        assert "Redis cannot be reached" in health(address)["jobs"]

        with first.running("worker", "--concurrency=1"):
            redis.enter_context(redis_server(port))
            wait_until(lambda: query(desk, "SELECT state FROM relations_job") == ["done"])
            assert health(address)["status"] == "ok"

            # A worker that has lost Redis while connected must also take new work.
            redis.close()
            redis.enter_context(redis_server(port))
            assert f"{PAGES} unchanged" in desk.output("build", source)
    assert exports(desk) == undisturbed


def test_the_server_reports_a_lost_database_and_recovers(tmp_path, postgres_url):
    server, name = postgres_url.rsplit("/", 1)
    workspace = Workspace(tmp_path / "workspace", DATABASE_URL=postgres_url)
    with workspace.serving() as address, closing(psycopg2.connect(f"{server}/postgres")) as database:
        database.autocommit = True
        wait_until(lambda: health(address)["status"] == "ok")
        database.cursor().execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        database.cursor().execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name])
        wait_until(lambda: health(address)["status"] == "down")
        database.cursor().execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        wait_until(lambda: health(address)["status"] == "ok", seconds=60)
