import pytest

from ontology_builder.services.history import undo as undo_change
from relations.lib.errors import UserError
from review.curation import triples
from review.curation.identity import merge
from review.curation.triples import rule, send_back
from review.decisions import votes
from review.models import Change, Skip, Vote
from tests.support.curating import HIGH, LOW, build, confirm, state, statuses, term, text_of, triple, undo

pytestmark = pytest.mark.usefixtures("no_core")

DECIDE, EXCLUDE = "/manage/triples/decide/", "/manage/changes/excluded/"


@pytest.fixture(autouse=True)
def pages(no_core):
    build("Editors", ("Vim", "isa", "editor", HIGH), ("Vim", "provides", "macro", LOW), categories=["Tools"])
    build(
        "Cleaners",
        ("Vim", "isa", "powder", HIGH),
        ("Vim", "isa", "brand", LOW),
        ("Vim", "isa", "editor", LOW),
        categories=["Home care"],
    )


def test_a_list_is_previewed_decided_and_undone(as_admin, annotator):
    votes.cast(annotator, triple("Vim", "isa", "brand"), "accept")
    before = state()
    preview = as_admin.get(DECIDE, {"relation": "isa", "verdict": "reject"})
    assert "2 auto-accepted triples will be rejected" in text_of(preview) and state() == before
    assert "Rejected 2 triples" in confirm(as_admin, DECIDE, relation="isa", verdict="reject", previewed=2)
    assert statuses() == {
        "Vim isa editor": "rejected",
        "Vim isa powder": "rejected",
        "Vim isa brand": "accepted",
        "Vim provides macro": "queued",
    }
    assert not Vote.objects.filter(purpose="bulk", independent=True).exists()
    undo(as_admin)
    assert state() == before


def test_people_are_overruled_only_on_request(as_admin, annotator):
    votes.cast(annotator, triple("Vim", "isa", "brand"), "accept")
    before, asked = state(), {"status": "accepted", "verdict": "reject"}
    assert "Include what people decided" in text_of(as_admin.get(DECIDE, asked))
    assert "no triple left" in confirm(as_admin, DECIDE, **asked, previewed=1)
    confirm(as_admin, DECIDE, **asked, previewed=1, overrule="on")
    assert statuses()["Vim isa brand"] == "rejected"
    undo(as_admin)
    assert state() == before


def test_nothing_is_decided_unseen(as_admin, monkeypatch):
    assert "grown from 3 to 4" in confirm(as_admin, DECIDE, verdict="accept", previewed=3)
    assert "Score from: Enter a number" in confirm(as_admin, DECIDE, verdict="accept", previewed=4, min_score="0,9x")
    assert "Verdict" in confirm(as_admin, DECIDE, verdict="maybe", previewed=4)
    as_admin.get(DECIDE, {"verdict": "accept", "previewed": 4, "confirm": ""})
    monkeypatch.setattr(triples, "MOST_AT_ONCE", 3)
    assert "at most 3" in confirm(as_admin, DECIDE, verdict="accept", previewed=4)
    assert not Vote.objects.exists() and not Change.objects.exists()


def test_an_exclusion_takes_what_only_its_pages_state(as_admin, annotator):
    votes.cast(annotator, triple("Vim", "isa", "brand"), "accept")
    before, asked = state(), {"scope": "category", "name": "Category:home_care"}
    preview = text_of(as_admin.get(EXCLUDE, asked))
    assert "1 auto-accepted triple with no other evidence" in preview and "leave out 1 accepted triple" in preview
    confirm(as_admin, EXCLUDE, **asked)
    assert statuses() == {
        "Vim isa editor": "auto_accepted",
        "Vim isa brand": "accepted",
        "Vim provides macro": "queued",
    }
    assert "already excluded" in confirm(as_admin, EXCLUDE, **asked)
    undo(as_admin)
    assert state() == before


def test_a_triple_falls_to_its_remaining_evidence(as_admin):
    assert "1 triple will be scored again" in text_of(as_admin.get(EXCLUDE, {"scope": "page", "name": "Editors"}))
    confirm(as_admin, EXCLUDE, scope="page", name="Editors")
    assert statuses()["Vim isa editor"] == "queued"


def test_an_excluded_category_covers_later_pages(as_admin):
    confirm(as_admin, EXCLUDE, scope="category", name="Home care")
    build("Soaps", ("Lux", "isa", "soap", HIGH), categories=["Home care"])
    assert "Lux isa soap" not in statuses()
    undo(as_admin)
    assert statuses()["Lux isa soap"] == "auto_accepted"


def test_a_page_stays_out_while_any_exclusion_covers_it(as_admin):
    confirm(as_admin, EXCLUDE, scope="category", name="Home care")
    first = Change.objects.get()
    confirm(as_admin, EXCLUDE, scope="page", name="Cleaners")
    undo(as_admin, first)
    assert "Vim isa powder" not in statuses()
    undo(as_admin)
    assert "Vim isa powder" in statuses()


def test_an_unknown_name_is_refused(as_admin):
    assert "No stored page is called “Soaps”" in confirm(as_admin, EXCLUDE, scope="page", name="Soaps")


def test_a_ruling_on_one_triple_keeps_its_comment(as_admin):
    before, address = state(), f"/manage/triples/{triple('Vim', 'isa', 'powder').pk}/decide/"
    confirm(as_admin, address, verdict="reject", comment="Another Vim")
    assert Vote.objects.get().comment == "Another Vim" and statuses()["Vim isa powder"] == "rejected"
    assert "already rejected" in confirm(as_admin, address, verdict="reject")
    undo(as_admin)
    assert state() == before


def test_a_ruling_on_a_dispute_is_in_the_history_like_any_other(as_admin, annotator, bob):
    disputed = triple("Vim", "isa", "brand")
    votes.cast(annotator, disputed, "accept")
    votes.cast(bob, disputed, "reject")
    as_admin.post(f"/manage/adjudication/{disputed.pk}/", {"verdict": "reject"})
    as_admin.post(f"/history/{Vote.objects.latest('pk').pk}/", {"verdict": "accept"})
    for expected in "rejected", "disputed":
        as_admin.post(f"/manage/adjudication/undo/{Vote.objects.get(current=True, purpose='adjudication').pk}/")
        assert statuses()["Vim isa brand"] == expected
    assert list(Change.objects.order_by("pk").values_list("action", flat=True)) == ["decide"] * 2 + ["undo"] * 2


def test_undoing_two_rulings_oldest_first_brings_back_the_verdict_under_them(admin, annotator):
    build("Lua", ("Lua", "isa", "language", LOW))
    first = votes.cast(admin, triple("Lua", "isa", "language"), "reject")
    rulings = [rule(admin, first.triple, verdict) for verdict in ("accept", "reject")]
    for change in rulings:
        undo_change(change, admin)
    assert list(first.triple.votes.filter(current=True)) == [first]


def test_undoing_a_send_back_restores_a_pass(admin, annotator):
    build("Lua", ("Lua", "isa", "language", LOW))
    passed = triple("Lua", "isa", "language")
    Skip.objects.create(triple=passed, annotator=annotator, to_admin=True, comment="Which sense?")
    votes.recount([passed.pk])
    undo_change(send_back(admin, passed), admin)
    assert triple("Lua", "isa", "language").status == "disputed" and Skip.objects.get().comment == "Which sense?"


def test_a_send_back_is_not_undone_past_a_merge(admin):
    build("Lua", ("Lua", "isa", "language", HIGH), ("Moon", "isa", "tool", HIGH))
    sent = send_back(admin, triple("Lua", "isa", "language"))
    merge(admin, term("Lua"), term("Moon"))
    with pytest.raises(UserError, match="undo that first"):
        undo_change(sent, admin)
