import json
import zipfile

import pytest
from django.conf import global_settings
from django.contrib.auth import authenticate
from django.core.management import call_command

from ontology_builder.services.backups import MANIFEST, back_up, restore
from relations.lib.errors import UserError
from relations.models import Job, Page, UploadPart
from review.models import Vote
from tests.support.factories import make_triple
from tests.support.processes import Workspace
from tests.support.stored_workspace import BACKUP, EXPECTED, PASSWORD, facts_of


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tables(path):
    return {
        name: [json.loads(line) for line in rows.splitlines()]
        for name, rows in members(path).items()
        if name != MANIFEST
    }


def altered(path, **changes):
    """A copy of the stored backup, with some members changed."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members(BACKUP).items():
            archive.writestr(name, changes.get(name, lambda same: same)(content))
    return path


def test_the_stored_workspace_still_opens(workspace):
    """After a change to the models, this is the test of the migration. `make fixture` remakes it."""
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


def test_a_round_trip_keeps_every_row_and_the_workspace_goes_on(transactional_db, tmp_path, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    restore(BACKUP)
    UploadPart.objects.create(job=Job.start("upload", 'Ünï "cödé"\n\\u0000'), file_number=0, content=bytes(range(256)))
    back_up(first := tmp_path / "first.zip")
    call_command("flush", interactive=False)
    restore(first)
    back_up(second := tmp_path / "second.zip")

    assert tables(first) == tables(second)
    assert bytes(UploadPart.objects.get().content) == bytes(range(256))
    assert Vote.objects.count() == 8
    assert authenticate(username="ada", password=PASSWORD).is_staff
    assert make_triple("Zig", "isa", "linker").pk
    assert first.stat().st_mode & 0o077 == 0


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
    assert not Page.objects.exists()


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
