import pytest

from relations.models import Term
from relations.terms.names import add_names
from review.decisions import votes
from tests.support.curating import LOW, build, confirm, statuses, term, text_of, triple, undo

pytestmark = pytest.mark.usefixtures("no_core")


@pytest.fixture
def accept(admin):
    def run(*claims):
        build("Page", *((*claim, LOW) for claim in claims))
        for claim in claims:
            votes.cast(admin, triple(*claim), "accept", "adjudication")

    return run


def cases(client):
    return client.get("/manage/checks/").context["cases"]


def apply(client, fix):
    """Follows a fix's link, and confirms its preview as the form would."""
    preview = client.get(fix.address)
    response = client.post(preview.wsgi_request.path, {**dict(preview.context["fields"]), "confirm": ""})
    assert response.url == "/manage/checks/"


def test_a_cycle_is_broken_by_rejecting_a_link(accept, as_admin):
    accept(("kernel", "isa", "program"), ("program", "isa", "tool"), ("tool", "isa", "kernel"))
    [case] = cases(as_admin)
    assert case.problem.check == "cycle"
    apply(as_admin, dict(case.triples)[triple("tool", "isa", "kernel")])
    assert statuses()["tool isa kernel"] == "rejected"
    assert "nothing to mend" in text_of(as_admin.get("/manage/checks/"))
    undo(as_admin)
    assert len(cases(as_admin)) == 1


def test_a_kind_conflict_is_mended_by_making_a_class(accept, as_admin):
    accept(("Debian", "isa", "Linux"))
    Term.objects.filter(label="Linux").update(kind="individual")
    [case] = cases(as_admin)
    [fix] = dict(case.terms)[term("Linux")]
    apply(as_admin, fix)
    assert term("Linux").kind == "class" and cases(as_admin) == []


def test_one_of_two_directions_is_rejected(accept, as_admin):
    accept(("Intel", "produces", "Xeon"), ("Xeon", "produces", "Intel"))
    [case] = cases(as_admin)
    apply(as_admin, dict(case.triples)[triple("Xeon", "produces", "Intel")])
    assert statuses() == {"Intel produces Xeon": "accepted", "Xeon produces Intel": "rejected"}
    assert cases(as_admin) == []


def test_duplicate_labels_are_merged(accept, as_admin):
    accept(("Postgres", "isa", "database"), ("PostgreSQL", "provides", "replication"))
    Term.objects.filter(label="Postgres").update(label="PostgreSQL")
    [case] = cases(as_admin)
    rename, merge = case.terms[0][1]
    assert 'name="label"' in text_of(as_admin.get(rename.address))
    apply(as_admin, merge)
    assert cases(as_admin) == []
    assert statuses() == {"PostgreSQL isa database": "accepted", "PostgreSQL provides replication": "accepted"}


def test_a_pair_that_was_kept_apart_is_not_suggested_again(accept, as_admin):
    def suggested():
        return [each[:2] for each, _ in as_admin.get("/manage/checks/merges/").context["suggestions"]]

    accept(("Postgres", "isa", "database"), ("PostgreSQL", "provides", "replication"))
    pair = term("Postgres"), term("PostgreSQL")
    add_names([(pair[1], "Postgres")])
    assert suggested() == [pair]
    confirm(as_admin, f"/manage/terms/{pair[0].pk}/keep-apart/", into=pair[1].pk)
    assert suggested() == []
    undo(as_admin)
    assert suggested() == [pair]
    confirm(as_admin, f"/manage/terms/{pair[0].pk}/merge/", into=pair[1].pk)
    undo(as_admin)
    assert suggested() == []
