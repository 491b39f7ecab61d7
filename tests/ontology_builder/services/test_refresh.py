"""A category added from the browser, then refreshed, against a real MediaWiki on loopback."""

import bz2

import pytest
from django.db.models import F

from classifiers.models import Threshold
from classifiers.scoring.versions import active_model
from ontology_builder import cli
from ontology_builder.jobs.running import run_waiting_jobs
from relations.models import Document, Job, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from review.decisions.votes import cast
from review.models import Vote
from tests.support.curating import confirm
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


@pytest.mark.parametrize("stored_without_ids", [False, True])
def test_a_moved_page_keeps_its_term_its_verdicts_and_its_exclusion(wiki, run, as_admin, admin, stored_without_ids):
    old, new, secret = (f"{name}{'x' * stored_without_ids}" for name in ("Oldlang", "Newlang", "Secretlang"))
    for title in old, secret:
        wiki.edit(title, f"'''{title}''' is a [[compiler]].")
    run("build", f"wikipedia:{old}", f"wikipedia:{secret}", "--wiki", wiki.address)
    cast(admin, claim := Triple.objects.get(subject__label=old), Vote.Verdict.REJECT)
    confirm(as_admin, "/manage/changes/excluded/", scope="page", name=secret)
    if stored_without_ids:
        Document.objects.update(source="unknown", key=F("title"))

    wiki.maintain("moveBatch", stdin=f"{old}|{new}\n{secret}|{secret}2\n")
    wiki.edit(new, f"'''{new}''' is a [[compiler]].")
    assert f"0 new, 2 changed, 0 unchanged. Replaced: {old} → {new}" in run("refresh")
    assert Triple.objects.get(evidence__document__title=new) == claim
    assert not accepted() and Term.objects.get(pk=claim.subject_id).url.endswith(new)
    assert set(Document.objects.values_list("source", "excluded")) == {("wiki", False), ("wiki", True)}
    assert "0 new, 0 changed, 0 unchanged" in run("refresh")


def test_a_refresh_follows_a_page_that_is_merged_away_or_deleted_and_written_anew(wiki, run):
    for title in "Mergedlang", "Targetlang", "Rebornlang":
        wiki.edit(title, f"{title} is a compiler. [[Category:Fates]]")
    run("build", "wikipedia:Category:Fates", "--wiki", wiki.address)
    wiki.edit("Mergedlang", "#REDIRECT [[Targetlang]]")
    wiki.maintain("deleteBatch", stdin="Rebornlang\n")
    wiki.edit("Rebornlang", "Rebornlang is a debugger.")
    assert "Replaced: Rebornlang. No longer articles, so emptied: Mergedlang." in run("refresh")
    assert sorted(Document.objects.values_list("text", flat=True)) == [
        "",
        "Rebornlang is a debugger.",
        "Targetlang is a compiler.",
    ]
    assert "0 new, 0 changed, 0 unchanged" in run("refresh")
