import json
import socket

import pytest

from review.curation import terms
from review.decisions import votes
from review.queue.preferences import Preferences
from tests.conftest import client_of
from tests.support.curating import term, triple
from tests.support.databases import build_databases
from tests.support.desk import Desk

REPLICATING = """SELECT ?name WHERE {
  ?it a/rdfs:subClassOf* :store ; ob:provides/rdfs:subClassOf* :replication ; rdfs:label ?name } ORDER BY ?name"""
EVERYTHING = "SELECT ?s ?p ?o WHERE { ?s ?p ?o FILTER(STRSTARTS(STR(?s), STR(:))) } ORDER BY ?s ?p ?o"


@pytest.fixture(autouse=True)
def databases(no_core):
    build_databases()


def test_it_follows_verdicts_and_edits_while_a_release_stays(run, admin):
    assert run("query", REPLICATING).split() == ["name", "Alpha"]
    run("release", "1")
    assert run("query", EVERYTHING, "--release", "1") == run("query", EVERYTHING)
    votes.cast(admin, triple("Beta", "provides", "replication"), "accept")
    assert run("query", REPLICATING).split() == ["name", "Alpha", "Beta"]
    terms.edit(admin, term("Beta"), {"label": "=Beta"})
    assert run("query", REPLICATING).split() == ["name", "'=Beta", "Alpha"]
    assert run("query", REPLICATING, "--release", "1").split() == ["name", "Alpha"]
    assert json.loads(run("query", "ASK { :Acme ob:produces :Alpha }", "--format", "json"))["boolean"]
    assert ":Acme ob:produces :Alpha" in run("query", "CONSTRUCT WHERE { ?s ob:produces ?o }")


def test_nothing_is_fetched_however_the_keyword_is_written(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        for service in f"SERVICE <{url}>", f"?a ?b 1.sErViCe SILENT<{url}>", "service:x", f"\\u0053ERVICE <{url}>":
            query = f"PREFIX : <{url}> PREFIX service: <{url}> SELECT * {{ {service} {{ ?s ?p ?o }} }}"
            assert "does not parse" in run("query", query, "--timeout", 5, status=1)
        assert "only read" in run("query", f"LOAD <{url}>", status=1)
        assert run("query", f"SELECT * FROM <{url}> {{ ?s ?p ?o }}").split() == ["o,p,s"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert "web service" in run("query", 'SELECT ?service { BIND("web service" AS ?service) } # SERVICE')


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["SELEKT *"], "does not parse"),
        (["DELETE WHERE { ?s ?p ?o }"], "only read"),
        ([" "], "empty"),
        (["#" * 100_001], "at most 100,000"),
        (["ASK " + "{" * 40_000], "nested too deeply"),
        (["SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }", "--max-rows", 50], "limit of 50 rows"),
        (
            ["SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }", "--timeout", 0.5],
            "0.5 s",
        ),
        (["ASK {}", "--release", "9"], "no release named"),
    ],
)
def test_a_bad_query_is_explained(run, arguments, cause):
    assert cause in run("query", *arguments, status=1)


def test_it_shows_no_score_and_no_verdict_that_a_person_has_yet_to_match(annotator, bob):
    def names(user):
        return client_of(user).get("/api/sparql", {"query": REPLICATING}, headers={"Accept": "text/csv"}).text.split()

    Preferences(overlap=1).write()
    Desk(bob, triples=triple("Beta", "provides", "replication").pk).finish()
    assert (names(bob), names(annotator)) == (["name", "Alpha", "Beta"], ["name", "Alpha"])
    assert not client_of(annotator).get("/api/sparql", {"query": "ASK { ?s ob:score ?o }"}).json()["boolean"]
