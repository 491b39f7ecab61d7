import re

import pytest
from django.test import Client

from ontology_builder.jobs.running import run as run_job
from ontology_builder.services.team import change_access, give_password, give_token
from relations.models import Document, Job, OutsideCandidate, Triple
from review.audit import thresholds
from review.audit.asking import wanted
from review.models import Token, Vote
from review.queue.preferences import Preferences
from tests.support.curating import HIGH, build, statuses, triple
from tests.support.databases import build_databases
from tests.support.desk import Desk
from tests.support.pages import NAMES


class Caller:
    def __init__(self, user):
        self.token = give_token(user, user, "test")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", body, content_type="application/json")

    def finished(self, response):
        assert response.status_code == 202, response.text
        run_job(Job.objects.get(pk=response.json()["id"]))
        return self.get(f"jobs/{response.json()['id']}").json()

    def judge(self, verdict, *triples):
        return self.post("verdicts", verdicts=[{"triple": each.pk, "verdict": verdict} for each in triples])


@pytest.fixture
def databases(no_core):
    build_databases()


def test_a_token_is_shown_once_stored_hashed_and_ended_in_three_ways(annotator, admin, as_annotator):
    secret = re.search(r'id="token">(.*?)<', as_annotator.post("/tokens/", {"name": "<b>"}, follow=True).text)[1]
    assert secret not in as_annotator.get("/tokens/").text and secret not in str(list(Token.objects.values()))
    assert Client().get("/api/terms", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    assert Client().get("/terms/", headers={"Authorization": f"Bearer {secret}"}).status_code == 302
    for end in (
        lambda: as_annotator.post("/tokens/", {"name": "test", "revoke": ""}),
        lambda: give_password(admin, "ann", "another long password"),
        lambda: change_access(admin, annotator, "disable"),
    ):
        caller = Caller(annotator)
        end()
        assert (caller.get("terms").status_code, caller.post("cards").status_code) == (401, 401)


def test_documents_become_triples_by_a_job(admin):
    caller = Caller(admin)
    job = caller.finished(caller.post("documents", documents=[{"title": "Zed", "text": "Zed is a text editor.\0"}]))
    assert job["state"] == "done" and "1 new" in job["message"]
    [zed] = caller.get("terms", q="zed").json()["items"]
    found = caller.get("triples", term=zed["id"], status="ontology", relation="is a").json()["items"]
    assert {"page": "Zed", "url": "", "sentence": "Zed is a text editor."} in found[0]["evidence"]
    assert zed["iri"] in caller.get("export", format="nt").getvalue().decode()


def test_paging_skips_nothing_while_the_list_shrinks(databases, annotator):
    caller, seen, after = Caller(annotator), [], 0
    queued = sorted(Triple.objects.filter(status="queued").values_list("pk", flat=True))
    while after is not None:
        page = caller.get("triples", status="queued", limit=1, after=after).json()
        for item in page["items"]:
            seen.append(item["id"])
            assert item["score"] is None and caller.judge("reject", Triple(pk=item["id"])).json() == {"stored": 1}
        after = page["next"]
    assert seen == queued and len(seen) > 1


def test_verdicts_keep_to_the_queue_and_are_all_or_none(databases, annotator, no_overlap):
    caller, beta = Caller(annotator), triple("Beta", "provides", "replication")
    assert "not in your queue" in caller.judge("reject", beta, triple("Acme", "produces", "Alpha")).json()["error"]
    assert not Vote.objects.exists()
    assert [caller.judge(verdict, beta).json()["stored"] for verdict in ("accept", "accept", "reject")] == [1, 0, 1]
    assert list(beta.votes.order_by("pk").values_list("current", "independent")) == [(False, True), (True, False)]


def test_a_second_opinion_is_blind(databases, annotator, bob):
    Preferences(overlap=1).write()
    caller, beta = Caller(annotator), triple("Beta", "provides", "replication")
    before = caller.get("triples").json()
    Desk(bob, triples=beta.pk).act("fix", subject="Beta", relation="provides", object="secret replication")
    assert {str(it) for it in caller.get("triples", term=beta.subject_id).json()["items"]} <= set(
        map(str, before["items"])
    )
    caller.judge("accept", beta)
    assert caller.get(f"triples/{beta.pk}").json()["status"] == "disputed"
    assert list(beta.votes.values_list("purpose", "independent")) == [("overlap", True)] * 2


def test_cards_include_the_audit_and_do_not_say_so(no_core, annotator):
    build("Many", *((name, "isa", "editor", HIGH) for name in NAMES[:60]))
    thresholds.tune("isa", "accept", 0.9)
    caller = Caller(annotator)
    cards = caller.post("cards").json()
    assert cards and {card["id"] for card in cards} <= set(wanted().values_list("triple", flat=True))
    assert cards[0].keys().isdisjoint({"status", "score"})
    caller.judge("accept", Triple(pk=cards[0]["id"]))
    assert Vote.objects.get().purpose == "audit"


def test_a_machine_proposes_and_objects_but_never_votes(databases, admin):
    caller, made = Caller(admin), triple("Acme", "produces", "Alpha")
    claim = {"subject": "Zed", "relation": "provides", "object": "zorbing", "sentence": "Zed, zorbing."}
    caller.finished(caller.post("candidates", system="llm", candidates=[claim]))
    assert statuses()["Zed provides zorbing"] == "queued"
    for verdict, status in ("reject", "queued"), ("accept", "auto_accepted"):
        caller.finished(caller.post("opinions", system="llm", opinions=[{"triple": made.pk, "verdict": verdict}]))
        assert statuses()["Acme produces Alpha"] == status
    assert not Vote.objects.exists()


CLAIM = {"subject": "a", "relation": "isa", "object": "b", "sentence": "a is a b"}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        (
            "documents",
            {"documents": [{"title": "A", "text": "B."}, {"title": " ", "text": "C."}]},
            "documents.1: `title`",
        ),
        ("documents", {"documents": [{"title": "A", "text": "B.", "url": "javascript:x"}]}, "must start with http"),
        ("documents", {"documents": [{"title": "A", "text": "B.", "uri": ""}]}, "documents.0.uri: Extra"),
        ("documents", {"documents": [{"title": "A", "text": "B" * 11 * 2**20}]}, "at most 10 MB"),
        ("documents", "{", "Cannot parse"),
        ("documents", "[" * 100_000, "Cannot parse"),
        ("candidates", {"system": "x", "candidates": [CLAIM, CLAIM | {"relation": "likes"}]}, "candidates.1: 'likes'"),
        ("candidates", {"system": "tagger", "candidates": [CLAIM]}, "cannot name a system"),
        ("opinions", {"system": "x", "opinions": [{"triple": 7, "verdict": "reject"}]}, "Triple 7 does not exist"),
        ("verdicts", {"verdicts": [{"triple": 2**70, "verdict": "accept"}]}, "verdicts.0.triple"),
        ("sparql?update=CLEAR+ALL", {}, "only read"),
        ("terms", {}, "takes only GET"),
        ("nothing", {}, "no such address"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_request_is_explained_and_changes_nothing(admin, path, body, cause):
    response = Caller(admin).client.post(f"/api/{path}", body, content_type="application/json")
    assert 400 <= response.status_code < 500 and cause in response.json()["error"]
    assert not any(model.objects.exists() for model in (Job, Document, OutsideCandidate, Vote))


def test_the_description_names_every_operation_and_how_to_log_in(db):
    description = Client().get("/api/openapi.json").json()
    operations = [each for methods in description["paths"].values() for each in methods.values()]
    assert len(operations) > 10 and all({"BearerToken": []} in each["security"] for each in operations)
