import html
import random
import re

import pytest

from relations.models import Question, Status, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.answering import Grounds, answers_to
from review.curation import identity
from review.decisions import votes
from review.queue.preferences import Preferences
from tests.conftest import client_of
from tests.support.curating import HIGH, LOW, build, term, text_of, triple
from tests.support.databases import build_databases
from tests.support.desk import Desk

REPLICATING = {"kind": "Stores", "relation": "provides", "term": "replication"}


@pytest.fixture(autouse=True)
def databases(no_core):
    build_databases()


def answers(client, **question):
    return [(row["term"].label, row["waits"]) for row in client.get("/ask/", question).context["rows"]]


def desk_for(user, **question):
    link = re.search(r'href="/review/\?triples=([\d,]+)"', client_of(user).get("/ask/", question).text)
    return Desk(user, triples=html.unescape(link[1]))


def test_answers_are_inferred_marked_and_quoted(as_annotator):
    assert answers(as_annotator, **REPLICATING) == [("Alpha", False), ("Beta", True), ("Gamma", True)]
    page = text_of(as_annotator.get("/ask/", REPLICATING))
    assert "Which store provides replication?" in page and "relational store › store" in page
    assert '<mark class="object">hot replication</mark>' in page
    assert answers(as_annotator, kind="store", only="individual") == [
        ("Alpha", False),
        ("Beta", False),
        ("Gamma", True),
    ]
    assert answers(as_annotator, relation="~produces", term="Acme") == [("Alpha", False)]


def test_one_click_deals_just_the_claims_that_the_answers_wait_for(annotator, as_annotator, no_overlap):
    desk = desk_for(annotator, **REPLICATING)
    assert set(desk.ids) == {
        triple("Beta", "provides", "replication").pk,
        triple("Gamma", "isa", "relational store").pk,
    }
    desk.finish()
    assert answers(as_annotator, **REPLICATING) == [("Alpha", False), ("Beta", False), ("Gamma", False)]
    assert not Desk(annotator, triples=triple("Alpha", "isa", "relational store").pk).ids


def test_a_claim_that_an_answer_needs_twice_is_counted_once(as_annotator):
    page = as_annotator.get("/ask/", {"kind": "store", "relation": "isa", "term": "relational store"})
    assert page.context["to_review"] == [triple("Gamma", "isa", "relational store").pk]


@pytest.mark.parametrize("verdict", ["accept", "reject"])
def test_a_colleagues_verdict_changes_nothing_for_one_who_has_yet_to_judge(annotator, bob, as_annotator, verdict):
    def page():
        return re.sub(r'name="csrf[^>]*', "", as_annotator.get("/ask/", REPLICATING).text)

    Preferences(overlap=1).write()
    before = page()
    desk_for(bob, **REPLICATING).finish(verdict)
    assert page() == before
    assert len(desk_for(annotator, **REPLICATING).ids) == 2


@pytest.mark.django_db(transaction=True)
def test_a_verdict_does_not_show_through_the_claims_that_it_makes_moot(admin, annotator, bob, as_annotator):
    build("Gamma again", ("Gamma", "isa", "store", LOW))
    Preferences(overlap=1).write()
    implied = triple("Gamma", "isa", "store")
    Desk(bob, triples=triple("Gamma", "isa", "relational store").pk).finish("accept")
    assert Triple.objects.get(pk=implied.pk).status == Status.MOOT
    assert "Not asked" not in as_annotator.get(f"/triples/{implied.pk}/").text
    desk = desk_for(annotator, kind="store")
    assert implied.pk in desk.ids and len(desk.ids) == 2
    desk.finish()
    assert Triple.objects.get(pk=implied.pk).status == Status.ACCEPTED


def test_one_named_thing_can_be_asked_about(run):
    assert "1 answer, and 0 in the queue.\n  Alpha: hot replication" in run("ask", "Alpha", "provides")


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"kind": ""}, "Give a class"),
        ({"kind": "teapots"}, "No term is called “teapots”"),
        ({"kind": "store", "term": "replication"}, "Choose the relation"),
        ({"kind": "store", "relation": "likes"}, "not one of the available choices"),
    ],
)
def test_a_bad_question_is_explained(as_annotator, question, cause):
    response = as_annotator.get("/ask/", question)
    assert response.status_code == 400 and cause in html.unescape(response.text)


def test_a_release_lists_how_saved_answers_changed(run, admin, bob, as_annotator):
    for _ in range(2):
        as_annotator.post("/ask/save/", REPLICATING)
    assert "Alpha: Acme" in run("ask", "store", "produces", "--inverse", "--save")
    run("release", "1")
    assert "Which store provides replication? 1 answer" in run("release", "1", "--changes")
    votes.cast(admin, triple("Beta", "provides", "replication"), "accept")
    votes.cast(admin, triple("Acme", "produces", "Alpha"), "reject")
    run("release", "2")
    changes = run("release", "2", "--changes")
    assert "1 answer added:\n  Which store provides replication? Beta" in changes
    assert "1 answer removed:\n  What produces which store? Acme produces Alpha" in changes
    identity.merge(admin, term("store"), term("editor"))
    assert "Which editor provides replication?" in run("ask")
    address = f"/ask/{Question.objects.earliest('pk').pk}/delete/"
    assert [client.post(address).status_code for client in (client_of(bob), as_annotator)] == [404, 302]


def test_a_release_has_no_answer_whose_fact_its_scope_leaves_out(run):
    build("Acme", ("Acme", "produces", "Delta", HIGH), ("Alpha", "provides", "Delta", HIGH))
    run("ask", "", "produces", "Acme", "--inverse", "--save")
    run("scope", "store")
    run("release", "1")
    assert "Acme produces what? 1 answer" in run("release", "1", "--changes")


@pytest.mark.parametrize("seed", range(3))
def test_sure_answers_are_those_of_a_plain_walk(seed):
    chance, names = random.Random(seed), ["kernel", "shell", "driver", "daemon", "socket", "pipe"]
    pairs = [chance.sample(names, 2) for _ in range(16)]
    build("Random", *((a, chance.choice(["isa", "provides"]), b, chance.choice([HIGH, HIGH, LOW])) for a, b in pairs))
    facts = set(Triple.objects.filter(status__in=IN_ONTOLOGY).values_list("subject", "relation", "object"))

    def under(top):
        return {top}.union(*(under(s) for s, relation, o in facts if (relation, o) == ("isa", top)))

    for kind, other in (map(term, pair) for pair in pairs):
        expected = {s for s, how, o in facts if how == "provides" and o in under(other.pk)} & under(kind.pk) - {kind.pk}
        assert set(answers_to(Question(kind=kind, relation="provides", term=other), Grounds.seen()).sure) == expected


def test_a_namesake_that_has_answers_is_suggested(run):
    build("Makers", ("Blue Delta Partners", "produces", "Epsilon", HIGH))
    assert "did you mean: Blue Delta Partners produces what?" in run("ask", "", "produces", "delta", "--inverse")
