"""A category added from the browser, then refreshed, against a real MediaWiki on loopback."""

import bz2

import pytest

from classifiers.models import Threshold
from classifiers.scoring.versions import active_model
from ontology_builder import cli
from ontology_builder.jobs.running import run_waiting_jobs
from relations.models import Job, Triple
from relations.models.triples import IN_ONTOLOGY
from review.decisions.votes import cast
from review.models import Vote
from tests.support.mediawiki import running_wiki


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """The wiki starts empty."""
    path = tmp_path_factory.mktemp("export") / "empty.xml.bz2"
    path.write_bytes(bz2.compress(b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"></mediawiki>'))
    return path


@pytest.fixture(scope="module")
def wiki(export, tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki"), export) as wiki:
        yield wiki


def accepted():
    stated = Triple.objects.filter(status__in=IN_ONTOLOGY, relation="isa").exclude(lane="backbone")
    return set(stated.values_list("subject__label", "object__label"))


def test_a_refresh_follows_edits_and_deletions_and_keeps_verdicts(wiki, as_admin, admin, monkeypatch, capsys):
    def run(address, **form):
        as_admin.post(address, form)
        run_waiting_jobs()
        return Job.objects.latest("pk").message

    monkeypatch.setenv("ONTOLOGY_BUILDER_WIKI", wiki.address)
    Threshold.objects.update_or_create({"accept_from": 0.3}, model=active_model(), lane="isa")
    for title in ("Kept", "Edited", "Deleted", "Judged"):
        wiki.edit(f"{title}lang", f"'''{title}lang''' is a [[compiler]]. [[Category:Tools]]")
    assert "4 new" in run("/manage/sources/wiki/", sources="Category:Tools", depth=0, max_pages=10)
    assert len(accepted()) == 4
    cast(admin, Triple.objects.get(subject__label="Judgedlang"), Vote.Verdict.ACCEPT)

    wiki.edit("Editedlang", "'''Editedlang''' is a [[debugger]].")
    wiki.maintain("deleteBatch", stdin="Deletedlang\nJudgedlang\n")
    assert "0 new, 3 changed, 0 unchanged" in run("/manage/sources/refresh/")
    assert accepted() == {("Keptlang", "compiler"), ("Editedlang", "debugger"), ("Judgedlang", "compiler")}

    assert cli.main(["refresh"]) == 0
    assert "0 new, 0 changed" in capsys.readouterr().out
