import json
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.test import Client

from ontology_builder.services.backups import MANIFEST, back_up, restore
from relations.lib.errors import UserError
from relations.models import Document, Evidence, Triple
from review.decisions.votes import cast
from tests.conftest import client_of
from tests.support.curating import confirm, term
from tests.support.desk import Desk
from tests.support.factories import PASSWORD, make_triple
from tests.support.pages import made_up_pages
from tests.support.processes import Workspace
from tests.support.stored_workspace import BACKUP, EXPECTED, facts_of
from tests.support.uploading import finished, send_ontology, send_pages, subclasses


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables(path):
    return {
        name: [json.loads(line) for line in rows.splitlines()]
        for name, rows in members(path).items()
        if name != MANIFEST
    }


def altered(path, backup=BACKUP, **changes):
    """A copy of a backup, with some members changed."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members(backup).items():
            archive.writestr(name, changes.get(name, lambda same: same)(content))
    return path


def test_the_stored_workspace_still_opens(workspace):
    workspace.output("restore", BACKUP)
    assert facts_of(workspace) == json.loads(EXPECTED.read_text())


@pytest.mark.system
def test_a_workspace_moves_from_sqlite_to_postgresql_unchanged(workspace, postgres_url, tmp_path):
    server = Workspace(tmp_path / "server", DATABASE_URL=postgres_url)
    workspace.output("restore", BACKUP)
    workspace.output("backup", tmp_path / "sqlite.zip")
    server.output("restore", tmp_path / "sqlite.zip")
    server.output("backup", tmp_path / "postgresql.zip")
    assert tables(tmp_path / "postgresql.zip") == tables(tmp_path / "sqlite.zip")
    assert facts_of(server) == json.loads(EXPECTED.read_text())


def use_every_page(ada, ann, run, saved):
    admin = client_of(ada)
    rows = "".join(f"{page['title']},{page['text']},Tools\n" for page in made_up_pages(8))
    send_pages(admin, ("pages.csv", f"title,text,categories\n{rows}"), ("Zz.wiki", "#REDIRECT [[Zorzorzor]]"))
    send_pages(admin, ("Quill.md", "Quill is a logger."))
    send_ontology(admin, "terms.ttl", subclasses("http://a.example/", ("Router", "Device")))
    admin.post("/manage/patterns/", {"relation": "provides", "pattern": "X boast Y"})
    admin.post("/manage/relations/", {"name": "basedOn"})
    finished()
    admin.post("/ask/save/", {"kind": "text editor", "relation": "basedOn"})
    admin.post("/tokens/", {"name": "scripts"})
    candidates = saved("c.csv", "subject,relation,object,sentence,verdict\nZig,isa,linker,Zig links.,\nZig,isa,cog,,no")
    run("import-candidates", candidates, "--system", "llm")
    admin.post("/manage/queue/preferences/", {"order": "likeliest", "overlap": 100})
    run("threshold", "usedFor", "--off")
    admin.post("/manage/queue/round/", {"size": 1})
    desk = Desk(ann)
    desk.act("accept", comment='Ünï "cödé"\n\\u0000')
    desk.act("fix", subject="Zig", relation="isa", object="toolchain")
    desk.act("skip")
    editor, place = term("text editor"), Evidence.objects.filter(object_text="text editor").first()
    confirm(admin, f"/manage/terms/{editor.pk}/split/", label="line editor", place=place.pk)
    confirm(admin, "/manage/changes/excluded/", scope="page", name="Zorzorzor")
    confirm(admin, f"/triples/{Triple.objects.filter(status='auto_accepted').first().pk}/send-back/")
    client_of(ann).get("/triples/")
    admin.post("/manage/export/releases/", {"name": "1.0"})
    Client().post("/login/", {"username": "ann", "password": "a guess"})
    send_pages(admin, ("Waiting.txt", "It waits."))


def test_a_workspace_with_a_row_in_every_table_comes_back_whole(
    transactional_db, admin, annotator, run, saved, tmp_path
):
    use_every_page(admin, annotator, run, saved)
    run("backup", first := tmp_path / "first.zip")
    saved_tables = {name.removesuffix(".jsonl") for name, rows in tables(first).items() if rows}
    models = {model._meta.label for model in apps.get_models(include_auto_created=True)}
    assert {name for name in models if not name.startswith(("auth.", "contenttypes.", "sessions."))} <= saved_tables
    run("export", before := tmp_path / "before.ttl")

    call_command("flush", interactive=False)
    run("restore", first)
    run("backup", second := tmp_path / "second.zip")
    run("export", after := tmp_path / "after.ttl")
    assert tables(first) == tables(second) and before.read_bytes() == after.read_bytes()
    assert first.stat().st_mode & 0o077 == 0
    assert finished().state == "done" and Desk(authenticate(username="ann", password=PASSWORD)).act("accept").json()


@pytest.mark.parametrize("lost", ["review.Vote.jsonl", MANIFEST])
def test_a_backup_with_rows_or_a_table_missing_is_refused(transactional_db, annotator, tmp_path, lost):
    for name in "Zig", "Nim":
        cast(annotator, make_triple(name, "isa", "linker"), "accept")
    back_up(whole := tmp_path / "whole.zip")
    call_command("flush", interactive=False)
    shorten = {
        MANIFEST: lambda text: text.replace(b"review.Vote", b"x"),
        "review.Vote.jsonl": lambda rows: rows.splitlines()[0],
    }
    with pytest.raises(UserError, match="damaged"):
        restore(altered(tmp_path / "short.zip", whole, **{lost: shorten[lost]}))
    assert not Document.objects.exists()


def test_a_backup_from_an_older_schema_is_migrated(workspace, tmp_path):
    def older(manifest):
        return manifest.replace(b"0012_alter_user_first_name_max_length", b"0011_update_proxy_permissions")

    assert older(members(BACKUP)[MANIFEST]) != members(BACKUP)[MANIFEST]
    assert "votes 8" in workspace.output("restore", altered(tmp_path / "old.zip", **{MANIFEST: older}))


def test_restoring_never_overwrites_a_workspace_in_use(admin):
    with pytest.raises(UserError, match="in use"):
        restore(BACKUP)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"review.Vote.jsonl": lambda rows: rows[:-20]}, "damaged"),
        ({"relations.Term.jsonl": lambda rows: b""}, "damaged"),
        ({MANIFEST: lambda text: b"[]"}, "not a backup"),
        ({MANIFEST: lambda text: text.replace(b"0001_initial", b"0099_future")}, "newer version"),
    ],
)
def test_a_bad_backup_restores_nothing(transactional_db, tmp_path, changes, reason):
    with pytest.raises(UserError, match=reason):
        restore(altered(tmp_path / "bad.zip", **changes))
    assert not Document.objects.exists()


def test_a_missing_or_cut_file_is_named(db, tmp_path):
    with pytest.raises(UserError, match="Cannot read .*cut.zip"):
        restore(cut := tmp_path / "cut.zip")
    cut.write_bytes(BACKUP.read_bytes()[:5000])
    with pytest.raises(UserError, match="cut.zip is not a backup"):
        restore(cut)


def test_a_backup_does_not_replace_another_kind_of_file(db, tmp_path):
    (file := tmp_path / "it.owl").write_text("<rdf:RDF/>")
    with pytest.raises(UserError, match="not a backup"):
        back_up(file)
    assert file.read_text() == "<rdf:RDF/>"


def test_a_backup_replaces_an_earlier_one_but_no_other_zip_file(transactional_db, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "votes.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(UserError, match="not a backup"):
        back_up(file)
    (earlier := tmp_path / "backup.zip").write_bytes(BACKUP.read_bytes())
    back_up(earlier)
    assert earlier.read_bytes() != BACKUP.read_bytes()
