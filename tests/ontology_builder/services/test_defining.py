import csv
import io
import json

import pytest
from pyoxigraph import NamedNode, RdfFormat, parse

from classifiers.scoring.patterns import current_recipe
from relations.models import AddedRelation, Document, Evidence, Job, PatternChoice, Status, Term, Triple
from relations.values.definitions import ready_made
from review.decisions import votes
from review.models import Change
from tests.support.curating import statuses, text_of, triple
from tests.support.desk import Desk
from tests.support.pages import NAMES, write_pages

PAGES = [
    {"title": "Zorvel", "text": "Zorvel is a text editor written in the Rust programming language. It runs on Linux."},
    {"title": "Rust", "text": "Rust is a programming language. It is released under the terms of the MIT license."},
]
LICENSED = ("licensedUnder", "--wording", "is licensed under", "--pattern", "X be released under Y")


@pytest.fixture
def built(run, tmp_path):
    run("build", write_pages(tmp_path / "pages.jsonl", PAGES))


def claims(relation):
    return {claim: status for claim, status in statuses().items() if f" {relation} " in claim}


def test_a_ready_made_relation_is_queued_and_moves_no_other_score(run, built):
    before = set(Evidence.objects.values_list("pk", "score"))
    assert "ready-made, off" in run("relation") and not claims("writtenIn")
    assert "Added the relation writtenIn" in run("relation", "add", "written in")
    assert claims("writtenIn") == {"Zorvel writtenIn Rust": "queued"}
    assert triple("Zorvel", "writtenIn", "Rust").score > 0.9
    assert before <= set(Evidence.objects.values_list("pk", "score"))
    assert "auto-accept off" in run("threshold", "writtenIn") and "writtenIn" in run("status")
    run("threshold", "writtenIn", "--set", 0.8)
    assert claims("writtenIn") == {"Zorvel writtenIn Rust": "auto_accepted"}


def test_the_kinds_of_its_ends_move_the_score(run, built):
    run("relation", "add", "writtenIn")
    fitting = triple("Zorvel", "writtenIn", "Rust").score
    run("relation", "edit", "writtenIn", "--object-kind", "Operating systems")
    assert AddedRelation.objects.get().object_kinds == ["operating system"]
    assert triple("Zorvel", "writtenIn", "Rust").score < fitting - 0.2


def test_an_own_relation_goes_through_cards_fixes_files_and_exports(run, built, annotator, saved, exported, no_overlap):
    run("relation", "add", *LICENSED, "--iri", "https://schema.org/license", "--guideline", "Only <b>named</b> ones.")
    desk = Desk(annotator, relation="licensedUnder")
    assert "is licensed under" in desk.hand[0]["html"] and "Only &lt;b&gt;named" in desk.page
    desk.act("add", subject="Zorvel", relation="licensedUnder", object="MIT license")
    desk.act("accept")
    run("import-votes", saved("v.csv", "subject,relation,object,annotator,verdict\nRust,Licensed_Under,GPL,bo,accept"))
    run(
        "import-candidates",
        saved("c.csv", "subject,relation,object,sentence\nZed,licensedUnder,BSD,Zed has BSD."),
        "--system",
        "x",
    )
    assert claims("licensedUnder") == {
        "Rust licensedUnder MIT license": "accepted",
        "Zorvel licensedUnder MIT license": "accepted",
        "Rust licensedUnder GPL": "accepted",
        "Zed licensedUnder BSD": "queued",
    }
    plain = list(parse(exported(".nt", "--plain", "--no-provenance"), RdfFormat.N_TRIPLES))
    assert sum(each.predicate == NamedNode("https://schema.org/license") for each in plain) == 3
    assert "licensedUnder" in {row["relation"] for row in csv.DictReader(io.StringIO(exported(".csv")))}
    run("release", "1")
    assert "Rust is licensed under GPL" in run("release", "1", "--changes")
    ours = "<urn:x:Vim> a <urn:x:E> ; <https://schema.org/license> <urn:x:Charity> . <urn:x:Charity> a <urn:x:E> ."
    run("import-ontology", saved("o.ttl", f"<urn:x:E> a <http://www.w3.org/2002/07/owl#Class> . {ours}"))
    assert claims("licensedUnder")["Vim licensedUnder Charity"] == "accepted"


def test_switching_off_keeps_only_what_people_judged(run, built, annotator, exported, as_admin):
    for name in "writtenIn", "runsOn":
        run("relation", "add", name)
    votes.cast(annotator, triple("Zorvel", "writtenIn", "Rust"), "accept")
    for name in "writtenIn", "runsOn":
        run("relation", "off", name)
    assert (claims("writtenIn"), claims("runsOn")) == ({"Zorvel writtenIn Rust": "accepted"}, {})
    assert "ob:writtenIn" in exported() and "ob:runsOn" not in exported()
    assert "Is written in" in text_of(as_admin.get(f"/terms/{triple('Zorvel', 'writtenIn', 'Rust').subject_id}/"))
    assert "Switched on" in run("relation", "add", "runsOn")
    assert claims("runsOn") == {"Zorvel runsOn Linux": "queued"}


def test_a_field_of_a_page_that_is_already_stored_is_read(run, saved):
    box = "{{Infobox software\n| Programming_language = [[C++]], [[Lua (programming language)|Lua]]\n}}\n"
    run("build", saved("Zed.wiki", box + "'''Zed''' is a text editor."))
    run("relation", "add", "writtenIn")
    assert claims("writtenIn") == {"Zed writtenIn C++": "queued", "Zed writtenIn Lua (programming language)": "queued"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["is a"], "built in"),
        (["body"], "reserved"),
        (["sentence"], "reserved"),
        (["two words"], "cannot name"),
        (["x" * 41], "cannot name"),
        ([""], "cannot name"),
        (["own", "--wording", "provides"], "taken"),
        (["own", "--wording", "!!"], "needs a word"),
        (["own", "--iri", "not an iri"], "cannot be a relation’s IRI"),
        (["own", "--iri", "https://example.org/123"], "cannot be a relation’s IRI"),
        (["own", "--iri", "http://www.w3.org/2000/01/rdf-schema#label"], "reserves"),
        (["own", "--iri", "https://example.org/it-ontology/schema#provides"], "own schema"),
        (["own", "--object-kind", "teapot"], "no class of the core"),
        (["own", "--pattern", "X use Y", "--pattern", "X use"], "one X"),
    ],
)
def test_a_bad_definition_is_explained_and_changes_nothing(run, arguments, cause):
    assert cause in run("relation", "add", *arguments, status=1)
    assert not any(model.objects.exists() for model in (AddedRelation, PatternChoice, Job, Change))


def test_a_relation_cannot_take_a_terms_iri(built, run):
    iri = "https://example.org/it-ontology#" + Term.objects.earliest("pk").slug
    assert "is the IRI of the term" in run("relation", "add", "own", "--iri", iri, status=1)


def test_in_the_browser_only_a_changed_recipe_has_pages_read_again(built, as_admin):
    own = {"name": "rivals", "patterns": "X rival Y\r\nX rivals the Y", "infobox_fields": "Main_rival"}
    refused = as_admin.post("/manage/relations/", own | {"patterns": "X"})
    assert refused.status_code == 400 and 'value="rivals"' in refused.text
    as_admin.post("/manage/relations/", own)
    assert (current_recipe().added, current_recipe().fields) == (
        (("rivals", "X rival Y"),),
        (("rivals", "main rival"),),
    )
    assert Document.objects.update(pending=False) == 2 and Job.objects.filter(state="waiting").count() == 1
    as_admin.post(f"/manage/relations/{AddedRelation.objects.get().pk}/", own | {"wording": "competes with"})
    assert AddedRelation.objects.get().wording == "competes with" and not Document.objects.filter(pending=True)


def test_every_ready_made_definition_is_sound(run):
    for name, definition in ready_made().items():
        run(
            "relation",
            "add",
            "own" + name,
            *(f"--object-kind={it}" for it in (*definition.subject_kinds, *definition.object_kinds)),
        )
        run("relation", "add", name)
        assert all(pattern in run("relation", "show", name) for pattern in definition.patterns)


def test_retraining_learns_it_from_votes_and_leaves_the_others(run, tmp_path, annotator):
    places = ["the Rust programming language", "Berlin", "the Python programming language", "Helsinki"]
    pages = [
        {"title": name, "text": f"{name} is an editor. It was developed in {places[at % 4]}."}
        for at, name in enumerate(NAMES[:48])
    ]
    run("relation", "add", "writtenIn")
    run("build", write_pages(tmp_path / "pages.jsonl", pages))
    others = set(Evidence.objects.exclude(lane="writtenIn").values_list("pk", "score"))
    found = Triple.objects.filter(relation="writtenIn").order_by("subject__label")
    for each in found[:40]:
        votes.cast(annotator, each, "accept" if each.object.label in ("Rust", "Python") else "reject")
    assert "Adopted" in run("train")
    unseen = found.filter(status=Status.QUEUED)
    assert len(unseen) == 8 and all((it.score > 0.5) == (it.object.label in ("Rust", "Python")) for it in unseen)
    assert others == set(Evidence.objects.exclude(lane="writtenIn").values_list("pk", "score"))
    assert json.loads(run("status", "--json"))["relations"]["writtenIn"]["accepted"] == 20
