"""The command line and the server, as an operator meets them."""

import os
import re
import resource
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
import requests

from ontology_builder.commands import COMMANDS
from relations.models import Document
from tests.support.pages import made_up_pages, write_pages
from tests.support.processes import ROOT, Workspace, free_port, served_address


def refusal(result):
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    return result.stderr.splitlines()[-1]


def test_help_lists_every_command_without_loading_django(tmp_path):
    workspace = Workspace(tmp_path / "workspace")
    result = workspace.run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert all(name in result.stdout for name in COMMANDS)
    assert "django" not in result.stderr and not workspace.home.exists()


def test_every_command_and_setting_is_documented():
    manual = (ROOT / "docs" / "commands.md").read_text()
    assert [name for name in COMMANDS if f"`{name}" not in manual] == []
    code = "".join(
        path.read_text() for package in ("ontology_builder", "relations") for path in Path(ROOT, package).rglob("*.py")
    )
    assert {name for name in re.findall(r"ONTOLOGY_BUILDER_[A-Z_]+", code) if f"`{name}`" not in manual} == set()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ONTOLOGY_BUILDER_FLOOR", "high"),
        ("ONTOLOGY_BUILDER_PARSER", "spacey"),
        ("ONTOLOGY_BUILDER_PROCESSES", "0"),
        ("ONTOLOGY_BUILDER_URL", "ontology.example.org"),
        ("ONTOLOGY_BUILDER_HOME", __file__),
        ("DATABASE_URL", "mysql://ada:secret@127.0.0.1/ontology"),
        ("DATABASE_URL", "postgres://ada:sec/ret@127.0.0.1/ontology"),
        ("REDIS_URL", "127.0.0.1:6379"),
    ],
)
def test_a_bad_setting_is_named(command, name, value):
    message = refusal(command("status", **{name: value}))
    assert name in message and "secret" not in message


def test_a_database_that_is_away_gets_one_line(command):
    assert "Cannot use the database" in refusal(command("status", DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/x"))


def test_mistakes_are_refused_before_any_work(command, tmp_path):
    (source := tmp_path / "Zig.txt").write_text("Zig is a programming language.")
    assert "missing.xml" in refusal(command("build", source, tmp_path / "missing.xml"))
    assert ".docx" in refusal(command("build", source, "-o", tmp_path / "it.docx"))
    assert "REDIS_URL" in refusal(command("worker"))
    assert "No stored page" in refusal(command("refresh"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(command("demo", "--port", taken.getsockname()[1]))
    assert "pages 0" in command("backup", tmp_path / "backup.zip").stdout


@pytest.mark.system
def test_demo_builds_the_sample_and_prints_a_login_that_works(workspace):
    with workspace.running("demo", "--port", 0, stdout=subprocess.PIPE, text=True) as server, requests.Session() as web:
        web.trust_env = False
        password = next(line for line in server.stdout if line.startswith("Password: ")).split()[1]
        address = served_address(server)
        web.get(f"{address}/login/")
        login = {"username": "demo", "password": password, "csrfmiddlewaretoken": web.cookies["csrftoken"]}
        assert web.post(f"{address}/login/", login).url == f"{address}/review/"
        assert "auto-accepted" in web.get(f"{address}/manage/jobs/").text
        server.terminate()
        assert server.wait(timeout=30) == 0


def test_behind_https_the_deployment_check_is_clean_and_cookies_are_secure(tmp_path):
    workspace = Workspace(tmp_path / "workspace", ONTOLOGY_BUILDER_URL="https://ontology.example.org")
    line = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    check = subprocess.run(line, env=workspace.environment, cwd=ROOT, capture_output=True, text=True)
    assert "no issues (0 silenced)" in check.stdout, check.stderr

    port = free_port()
    with (
        workspace.running("serve", "--port", port, stdout=subprocess.PIPE, text=True) as server,
        requests.Session() as web,
    ):
        assert served_address(server) == "https://ontology.example.org"
        web.trust_env = False

        def get(**headers):
            headers = {"Host": "ontology.example.org", **headers}
            return web.get(f"http://127.0.0.1:{port}/login/", headers=headers, allow_redirects=False)

        assert "Secure" in get().headers["Set-Cookie"] and "Strict-Transport-Security" in get().headers
        assert get(**{"X-Forwarded-Proto": "http"}).headers["Location"] == "https://ontology.example.org/login/"
        assert get(Host="other.example.org").status_code == 400


def test_a_build_never_overwrites_a_source(run, saved, tmp_path):
    source = saved("pages/mine.csv", content := "title,text\nZig,Zig is a compiler.\n")
    (alias := tmp_path / "alias.csv").symlink_to(source)
    for given, output in (source, source), (source, alias), (source.parent, source):
        assert "is one of the sources" in run("build", given, "-o", output, status=1)
    assert source.read_text() == content and not Document.objects.exists()


def test_a_category_too_long_to_store_is_named(run, saved):
    assert "line 2: it has a category" in run(
        "build", saved("a.csv", f"title,text,categories\nA,B.,{'c' * 501}"), status=1
    )


def test_a_name_that_is_not_utf8_gets_a_message(command, tmp_path):
    name = os.fsdecode(b"Caf\xe9")
    (page := tmp_path / f"{name}.txt").write_text("It is a tool.")
    (table := tmp_path / f"{name}.csv").write_text("title,text\nZig,Zig is a compiler.")
    for line in ["build", page], ["adduser", name], ["release", "1", "--title", name], ["build", f"wikipedia:{name}"]:
        assert "not UTF-8" in refusal(command(*line))
    assert "Wrote 3 triples" in command("build", table, "-o", tmp_path / f"{name}.ttl").stdout


@pytest.mark.parametrize(
    "damage", [lambda content: b"no database", lambda content: content[:8192] + bytes(len(content))]
)
def test_a_corrupt_database_gets_one_line(workspace, damage):
    workspace.output("status")
    file = workspace.home / "workspace.sqlite3"
    file.write_bytes(damage(file.read_bytes()))
    assert "Cannot use the database" in refusal(workspace.run("status"))


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_gets_one_line(workspace, tmp_path, room):
    if room:
        workspace.output("status")
    line = workspace.line("build", write_pages(tmp_path / "pages.jsonl", made_up_pages(500)))
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    result = subprocess.run(line, env=workspace.environment, capture_output=True, text=True, preexec_fn=limit)
    assert refusal(result).startswith("error: Cannot")
