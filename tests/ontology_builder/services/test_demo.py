import subprocess

import pytest
from django.contrib.auth.models import User

from ontology_builder.services import demo
from relations.models import Document
from tests.support.processes import Workspace


def test_with_no_workspace_named_the_demo_has_its_own(tmp_path):
    usual = Workspace(tmp_path, ONTOLOGY_BUILDER_HOME="", XDG_DATA_HOME=str(tmp_path), HOME=str(tmp_path))
    usual.output("adduser", "ada")
    with usual.running("demo", "--port", 0, stdout=subprocess.PIPE, text=True) as server:
        assert any(line.startswith("Password: ") for line in server.stdout)
    assert '"pages": 0' in usual.output("status", "--json")


@pytest.fixture
def start_demo(run, monkeypatch):
    monkeypatch.setattr("ontology_builder.commands.serve.serve", lambda listener: listener.close())
    monkeypatch.setattr(demo, "SAMPLE_FILES", demo.SAMPLE_FILES[:1])
    return lambda **options: run("demo", "--port", 0, **options)


@pytest.mark.parametrize("has_other_work", [False, True])
def test_a_demo_that_failed_goes_on_only_where_nothing_else_has_come(start_demo, run, saved, has_other_work):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ontology_builder.services.building.extract_pending", lambda progress: 1 / 0)
        start_demo(status=1)
    if has_other_work:
        run("build", saved("Zig.txt", "Zig is a compiler."))
    assert ("Password: " in start_demo()) != has_other_work
    assert User.objects.exists() != has_other_work


def test_the_sample_stays_out_of_a_workspace_with_only_people(start_demo, admin):
    assert "left out" in start_demo() and not Document.objects.exists()
