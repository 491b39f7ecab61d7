"""A workspace that format 1 stored opens whole, on both databases."""

import gzip
import hashlib
import json
import re
import zipfile
from contextlib import closing

import psycopg2
import pytest
import requests

from ontology_builder.services.backups import MANIFEST
from tests.support.processes import Workspace
from tests.support.stored_workspace import FOLDER, PASSWORD

STORED = FOLDER / "format-1"


class Opened(Workspace):
    def said(self, *command):
        return json.loads(self.output(*command, "--json"))

    def exported(self, suffix, *options):
        self.output("export", path := self.home / f"export{suffix}", *options)
        return path.read_bytes()

    def table(self):
        """In the columns that format 1 had."""
        rows = map(json.loads, self.exported(".jsonl", "--all").splitlines())
        return [{name: value for name, value in row.items() if name != "source"} for row in rows]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.system)])
def stored(request, tmp_path):
    """The workspace, and what format 1 said about it."""
    folder = STORED / request.param
    if request.param == "sqlite":
        (tmp_path / "workspace.sqlite3").write_bytes(gzip.decompress((folder / "workspace.sqlite3.gz").read_bytes()))
        workspace = Opened(tmp_path)
    else:
        workspace = Opened(tmp_path, DATABASE_URL=(url := request.getfixturevalue("postgres_url")))
        with closing(psycopg2.connect(url)) as database, database:
            database.cursor().execute(gzip.decompress((folder / "workspace.sql.gz").read_bytes()).decode())
    return workspace, json.loads(gzip.decompress((folder / "expected.json.gz").read_bytes()))


def annotations(turtle, name):
    return sorted(re.findall(rf'{name} ("[^"]*"|<[^>]*>)', turtle))


def test_it_says_all_that_it_said_but_for_what_its_excluded_pages_leaked(stored):
    workspace, expected = stored
    status = workspace.said("status")
    assert {counts.pop("moot") for counts in (status, *status["relations"].values())} == {0}
    assert status == expected["status"]
    assert workspace.said("threshold") == expected["thresholds"]
    assert workspace.said("agreement") == expected["agreement"]
    for suffix, digest in expected["release_sha256"].items():
        assert hashlib.sha256(workspace.exported(suffix, "--release", "1.0")).hexdigest() == digest

    table, turtle = workspace.table(), workspace.exported(".ttl", "--link-imports").decode()
    table = [{column: row[column] for column in expected["export_all"][0]} for row in table]
    assert table == [row for row in expected["export_all"] if row in table]
    assert {(row["page"], row["status"]) for row in expected["export_all"] if row not in table} == {
        ("", "auto_rejected")
    }
    assert "confidential" in expected["turtle"] and "confidential" not in turtle + str(table)
    for name in "ob:decidedBy", "ob:sentence", "ob:score", "dcterms:source", "rdfs:label":
        found = [each for each in annotations(turtle, name) if each != '"skos:exactMatch"']
        assert found == annotations(expected["turtle"], name)

    workspace.output("backup", backup := workspace.home / "backup.zip")
    with zipfile.ZipFile(backup) as archive:
        sizes = {
            label.replace(".", "_").lower(): size for label, size in json.loads(archive.read(MANIFEST))["rows"].items()
        }
    # The ruling on a dispute has gained its line in the history, and a setting keeps the core off.
    assert sizes == {
        name: expected["rows"].get(name.replace("_document", "_page"), 0)
        + (name in ("review_change", "relations_setting"))
        for name in sizes
    }


def test_building_its_files_again_makes_no_duplicates_and_its_changes_can_be_undone(stored):
    workspace, expected = stored
    before, inputs = workspace.table(), STORED / "inputs"
    pages = [inputs / name for name in ("pages.jsonl", "Sablewire.txt", "Rookhaven.wiki", "export.xml")]
    assert "Pages: 0 new, 0 changed" in workspace.output("build", *pages)
    assert "0 new" in workspace.output("import-candidates", inputs / "candidates.csv", "--system", "llm")
    assert "replaces" in workspace.output("import-ontology", inputs / "terms.ttl")
    asked = [row | {"status": row["status"].replace("moot", "queued")} for row in workspace.table()]
    assert asked == before and workspace.said("threshold")[0]["standing"] == "certified"
    assert b"en.wikipedia.org/wiki/Rookhaven" in workspace.exported(".ttl")

    with workspace.serving() as address, requests.Session() as web:
        web.trust_env = False

        def post(page, **fields):
            return web.post(address + page, {**fields, "csrfmiddlewaretoken": web.cookies["csrftoken"]}).text

        web.get(f"{address}/login/")
        post("/login/", username="ada", password=PASSWORD)
        ruling = re.search(
            r'action="(/manage/adjudication/undo/\d+/)"', web.get(f"{address}/manage/adjudication/").text
        )
        assert "The ruling is undone" in post(ruling[1])
        for pk, action, summary in reversed(expected["changes"]):
            if action in ("merge", "split", "exclude", "send_back", "edit", "block", "decide"):
                assert "Undid: " in post(f"/manage/changes/{pk}/undo/", confirm="").partition("<h1")[0], summary
    assert b"confidential billing platform" in workspace.exported(".ttl")
