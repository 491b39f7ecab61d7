"""Sections are the unit of work, and the tagger reads a text once."""

import json

import pytest

from classifiers.models import Side, Threshold
from classifiers.scoring import starter
from classifiers.scoring.patterns import choose_pattern
from classifiers.scoring.versions import active_model
from ontology_builder.jobs.following import run_now
from ontology_builder.pipeline import readers
from relations.language.parsers.spacy_parser import SpacyParser
from relations.lib.errors import UserError
from relations.models import Document, Evidence, Job, Passage, Status, Term, Triple
from relations.proposers.patterns.syntax import parse_pattern
from relations.proposers.tagger import Tagger
from review.audit.thresholds import set_by_hand
from review.decisions.votes import cast
from tests.support.desk import Desk

pytestmark = pytest.mark.django_db
ARTICLE = """'''Heron''' is a [[web browser]].
== History ==
It began in 2004. Heron was developed by Fen Labs.
== Features ==
Heron provides tabbed browsing.
== References ==
Smith is an author.
[[Category:Web browsers]]"""


@pytest.fixture
def build(run, saved, settings):
    settings.PROCESSES = 1
    return lambda text=ARTICLE, *options: run("build", saved("Heron.wiki", text), *options)


@pytest.fixture
def work(monkeypatch):
    """The texts about Heron that have been tagged and parsed."""
    done, tag, parse = {"tagged": [], "parsed": []}, Tagger.read, SpacyParser.parse

    def note(kind, texts):
        done[kind] += [text for text in texts if "Heron" in text]

    monkeypatch.setattr(Tagger, "read", lambda self, *given: note("tagged", given[1:2]) or tag(self, *given))
    monkeypatch.setattr(SpacyParser, "parse", lambda self, texts: note("parsed", texts) or parse(self, texts))
    return done


def test_the_lead_is_the_default_and_a_body_has_its_own_threshold(build):
    build()
    assert not Passage.objects.exists() and not active_model().thresholds.filter(lane="body").exists()
    assert "1 changed" in build(ARTICLE, "--whole")
    assert set(Passage.objects.values_list("heading", flat=True)) == {"History", "Features"}
    made = Evidence.objects.get(relation="produces", subject_text="Fen Labs")
    assert (made.lane, made.heading, made.offset, made.triple.object.label) == ("body", "History", 18, "Heron")
    assert active_model().thresholds.get(lane="body").standing == Threshold.Standing.STARTER


def test_a_card_shows_the_heading_and_the_category(build, annotator, no_overlap):
    build(ARTICLE, "--whole")
    for lane in "isa", "body", "category":
        set_by_hand(lane, Side.ACCEPT, None)
    desk, shown = Desk(annotator), ""
    while desk.hand:
        shown += desk.hand[0]["html"]
        desk.judge(lambda _: "skip")
    assert "Heron › History" in shown and "Category: " in shown


def test_only_a_changed_section_is_read_again(build, work):
    build(ARTICLE, "--whole")
    work.update(tagged=[], parsed=[])
    build(ARTICLE.replace("tabbed browsing", "spell checking"), "--whole")
    assert work == dict.fromkeys(work, ["Heron provides spell checking."])
    assert set(Evidence.objects.filter(lane="body").values_list("heading", flat=True)) == {"History", "Features"}
    assert not Evidence.objects.filter(object_text="tabbed browsing").exists()


def test_switching_a_pattern_runs_no_tagger_and_keeps_a_judged_sentence(build, work, annotator):
    build("'''Heron''' is a browser. It flaunts plumes.")
    work.update(tagged=[])
    for enabled in True, False:
        choose_pattern(parse_pattern("provides", "X flaunts Y"), enabled)
        run_now("extract", "Test")
        triple = Triple.objects.get(relation="provides", object__label="plume")
        cast(annotator, triple, "accept")
    assert not work["tagged"] and not triple.withdrawn and triple.evidence.get().sentence == "It flaunts plumes."


def test_a_category_that_agrees_raises_the_score(build):
    scores = []
    for text in "'''Heron''' is a web browser.", ARTICLE:
        build(text)
        scores.append(Triple.objects.get(subject__label="Heron", object__label="web browser").score)
    assert scores[1] > max(scores[0], Evidence.objects.get(lane="category").score)


def test_an_earlier_models_scores_stand_until_an_admin_reads_again(build, run, annotator, as_admin, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(starter, "fingerprint", lambda: "earlier")
        build()
        set_by_hand("isa", Side.ACCEPT, 0.5)
        set_by_hand("isa", Side.REJECT, None)
    Evidence.objects.filter(lane="isa").update(starter_score=0.123)
    cast(annotator, judged := Evidence.objects.get(lane="category").triple, "reject")
    build(ARTICLE + "[[Category:Free web browsers]]")
    assert Evidence.objects.filter(starter_score=0.123).exists() and "`reread`" in run("status")
    with pytest.raises(UserError, match="Read again"):
        choose_pattern(parse_pattern("provides", "X flaunts Y"), True)

    assert "This release has a new model" in as_admin.get("/manage/models/").text
    run("reread")
    judged.refresh_from_db()
    assert not Evidence.objects.filter(starter_score=0.123).exists() and judged.status == Status.REJECTED
    threshold = active_model().thresholds.get(lane="isa")
    assert (threshold.standing, threshold.reject_below) == (Threshold.Standing.STARTER, None)
    assert "already" in run("reread") and "earlier release" in run("train", "--use", active_model().pk - 1, status=1)


def test_a_job_refuses_a_worker_with_another_runtime(monkeypatch):
    readers.begin_with_this_reader(job := Job.start("extract", "Test"))
    assert readers.may_help(job)
    monkeypatch.setattr(readers, "version", lambda name: "0.1")
    assert not readers.may_help(job)
    with pytest.raises(UserError, match="onnxruntime 0.1. Install the same versions"):
        readers.begin_with_this_reader(job)


def test_documents_keep_their_paths_and_only_a_topic_gets_a_page(run, saved, tmp_path, monkeypatch, settings):
    settings.PROCESSES = 1
    saved("docs/quill/README.md", "# Quill\nQuill is a logging library.")
    saved("docs/notes.md", "# Weekly notes\nRedis is a database.")
    monkeypatch.chdir(tmp_path)
    run("build", "docs")
    run("export", "all.jsonl", "--all")
    rows = [json.loads(line) for line in (tmp_path / "all.jsonl").read_text().splitlines()]
    assert {(row["subject"], row["source"]) for row in rows if row["sentence"]} == {
        ("Quill", "docs/quill/README.md"),
        ("Redis", "docs/notes.md"),
    }
    assert list(Term.objects.exclude(document=None).values_list("label", "definition")) == [
        ("Quill", "Quill is a logging library.")
    ]
    assert set(Evidence.objects.exclude(document=None).values_list("lane", flat=True)) == {"documents"}
    assert Document.objects.count() == 2


def test_files_that_only_share_their_opening_stay_apart_and_an_excluded_one_stays_excluded(run, saved, settings):
    settings.PROCESSES = 1
    inner, outer, other = (
        saved(f"{name}/README.md", f"# Kite\nKite is a web server.\n## Features\nKite provides {name} tracking.")
        for name in ("covert", "open", "other")
    )
    run("build", inner)
    run("build", outer)
    assert Document.objects.count() == 2 and Term.objects.filter(label="Kite").count() == 1
    Document.objects.filter(path=str(inner)).update(excluded=True)
    run("build", other)
    run("build", inner, other)
    assert Passage.objects.get(text__contains="covert").document.excluded
