"""Only a verdict that owes nothing to anyone else's counts towards agreement."""

import pytest
from django.utils.html import strip_tags

from ontology_builder.services.listing import STATUSES
from relations.models import Status, Triple
from review.curation import triples
from review.decisions import votes
from review.models import CalibrationRound, Vote
from review.queue import calibration
from review.queue.actions import judge_by_id
from review.queue.blindness import disputes
from review.queue.preferences import Preferences
from tests.conftest import client_of
from tests.support.curating import HIGH, build, triple
from tests.support.desk import Desk, queued, status

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def card():
    (made,) = queued(1)
    calibration.start_round(1)
    return made


def blind_verdicts(user):
    return list(Vote.objects.filter(annotator=user, independent=True).values_list("verdict", flat=True))


@pytest.mark.parametrize(
    "deed", [{"kind": "pass"}, {"kind": "fix", "subject": "Zig", "relation": "isa", "object": "cog"}]
)
def test_a_colleagues_fix_or_pass_is_hidden_until_i_have_judged(card, annotator, bob, deed):
    Desk(bob).act(**deed)
    mine = client_of(annotator)
    assert [(row["triple"], row["status"]) for row in mine.get("/triples/").context["rows"]] == [(card, Status.QUEUED)]
    assert all(mine.get(f"/triples/{other.pk}/").status_code == 404 for other in Triple.objects.exclude(pk=card.pk))
    Desk(annotator).act("accept")
    assert Status.DISPUTED in [row["status"] for row in mine.get("/triples/").context["rows"]]


def test_a_term_that_only_a_colleagues_fix_names_is_hidden_too(card, annotator, bob):
    def found(text):
        return [term for term, _ in mine.get("/terms/", {"q": text}).context["found"]]

    Desk(bob).act("fix", subject=card.subject.label, relation="isa", object="cog")
    mine, cog = client_of(annotator), Triple.objects.get(object__label="cog").object
    assert (found("cog"), mine.get(f"/terms/{cog.pk}/").status_code) == ([], 404)
    assert card.subject in found(card.subject.label)
    Desk(annotator).act("accept")
    assert found("cog") == [cog]


@pytest.mark.parametrize(("looks", "counted"), [(True, ["accept"]), (False, ["reject"])])
def test_an_undo_replaces_my_verdict_only_if_i_have_not_looked(card, annotator, bob, looks, counted):
    Desk(bob).act("reject")
    desk = Desk(annotator)
    desk.act("accept")
    if looks:
        desk.client.get(f"/triples/{card.pk}/")
    desk.undo()
    desk.act("reject")
    assert blind_verdicts(annotator) == counted


def test_an_admin_who_has_looked_gives_no_blind_verdict(admin, as_admin, bob):
    Preferences(overlap=1).write()
    (card,) = queued(1)
    Desk(bob).act("reject")
    assert "Rejected" in as_admin.get(f"/triples/{card.pk}/").text
    Desk(admin).act("reject")
    assert Vote.objects.count() == 2 and blind_verdicts(admin) == []


def test_an_appeal_in_a_round_reaches_the_admin_at_once(card, admin, annotator):
    Desk(annotator).act("reject")
    Desk(admin).act("accept")
    triples.rule(admin, card, "accept")
    triples.send_back(annotator, card)
    assert list(disputes(admin)) == [card] and not Desk(admin).ids
    assert calibration.dealt_with() == {annotator.pk: 1, admin.pk: 1}


def test_an_admin_is_veiled_in_a_round(admin, as_admin, bob):
    first, _ = queued(2)
    calibration.start_round(2)
    Desk(bob).finish("reject")
    assert "stay hidden" in as_admin.get(f"/triples/{first.pk}/").text
    desk = Desk(admin)
    desk.act("accept")
    desk.act("accept")
    assert blind_verdicts(admin) == ["accept", "accept"]


def test_a_skip_finishes_the_round_and_can_be_judged_later(card, annotator, as_annotator):
    Desk(annotator).act("skip")
    assert calibration.dealt_with() == {annotator.pk: 1} and "You skipped this" in as_annotator.get("/history/").text
    as_annotator.post(f"/history/skipped/{card.skips.get().pk}/", {"verdict": "accept"})
    assert status(card) == Status.ACCEPTED and blind_verdicts(annotator) == []


def test_an_annotator_cannot_overturn_a_ruling(admin, annotator, as_annotator):
    (ruled,) = queued(1)
    Desk(annotator).act("reject")
    triples.rule(admin, ruled, "accept")
    change = triples.send_back(annotator, ruled)
    assert status(ruled) == Status.DISPUTED and not Desk(annotator).ids
    as_annotator.post(f"/history/skipped/{ruled.skips.get().pk}/", {"verdict": "reject"})
    assert status(ruled) == Status.DISPUTED
    triples.undo_send_back(change)
    assert status(ruled) == Status.ACCEPTED


def test_a_changed_verdict_and_a_dispute_keep_the_fix_and_the_comment(annotator, as_annotator, as_admin, bob):
    (judged,) = queued(1)
    Desk(annotator).act("fix", subject="Zig", relation="isa", object="cog", comment="See the manual")
    triples.votes.cast(bob, judged, "accept")
    assert "fixed to “Zig is a cog”" in as_admin.get("/manage/adjudication/").text
    as_annotator.post(f"/history/{judged.votes.get(annotator=annotator).pk}/", {"verdict": "accept"})
    page = as_annotator.get("/history/").text
    assert "fixed to “Zig is a cog”" in page and "See the manual" in page and "You accepted this" in page


@pytest.mark.parametrize("score", [0.4, 0.7])
@pytest.mark.parametrize(
    "claim",
    [
        ("Zig", "isa", "tiny optimizing compiler"),
        ("Zig", "usedFor", "compressing old images"),
        ("Acme", "produces", "Zig"),
        ("Zig", "isa", "user interface technology"),
    ],
)
def test_a_verdict_does_not_show_through_the_places_of_its_terms(annotator, bob, claim, score):
    def seen():
        mine = client_of(annotator)
        rows = mine.get("/triples/").context["rows"] + mine.get("/triples/", {"status": "withdrawn"}).context["rows"]
        found = mine.get("/terms/", {"q": "comp"}).context["found"]
        return {(row["triple"].pk, row["status"]) for row in rows}, found, mine.get("/terms/").context["branch"]

    build("Lynx", ("Lynx", "isa", "web browser", HIGH), ("Lynx", "provides", "user interface technology", HIGH))
    build("Zig", (*claim, score))
    asked = Triple.objects.get(evidence__document__title="Zig")
    CalibrationRound.objects.create().triples.set([asked])
    accepting = votes.cast(bob, asked, "accept")
    after_an_accept = seen()
    votes.retract([accepting.pk])
    votes.cast(bob, asked, "reject")
    assert seen() == after_an_accept
    assert (triple("web browser", "isa", "application software").pk, Status.AUTO_ACCEPTED) in seen()[0]


def test_the_review_pages_names_leave_out_a_colleagues_fix(card, annotator, as_annotator, bob):
    Desk(bob).act("fix", subject=card.subject.label, relation="isa", object="cog")
    assert as_annotator.get("/review/names/", {"term": "co"}).json() == {"names": []}
    assert "No term is named" in as_annotator.get("/review/", {"term": "cog"}).text
    Desk(annotator).act("accept")
    assert as_annotator.get("/review/names/", {"term": "co"}).json() == {"names": ["cog"]}


@pytest.mark.parametrize("score", [HIGH, 0.4, 0.15])
def test_a_fix_that_lands_on_another_triple_leaves_it_looking_as_it_did(annotator, as_annotator, bob, score):
    def seen():
        lists = (as_annotator.get("/triples/", {"status": each, "subject": target.subject_id}) for each in STATUSES)
        rows = [[(row["triple"], row["status"]) for row in page.context["rows"]] for page in lists]
        pages = f"/triples/{target.pk}/", f"/terms/{target.subject_id}/", "/ask/?relation=provides&term=tabs"
        return rows, [strip_tags(as_annotator.get(each).text) for each in pages]

    build("Lynx", ("Lynx", "provides", "tabs", score))
    build("Zig", ("Zig", "provides", "comptime", 0.4))
    target = Triple.objects.get(evidence__document__title="Lynx")
    CalibrationRound.objects.create().triples.set([triple("Zig", "provides", "comptime")])
    before = seen()
    Desk(bob).act("fix", subject="Lynx", relation="provides", object=target.object.label)
    assert status(target) == Status.ACCEPTED and seen() == before


def test_a_dealt_triple_can_be_judged_by_id_though_a_verdict_has_withdrawn_it(annotator, bob):
    build("Zig", ("Zig", "isa", "tiny optimizing compiler", HIGH))
    placement = Triple.objects.get(subject__label="tiny optimizing compiler")
    CalibrationRound.objects.create().triples.set([placement])
    votes.cast(bob, Triple.objects.get(evidence__document__title="Zig"), "reject")
    assert status(placement) == Status.AUTO_REJECTED and placement.pk in Desk(annotator).ids
    assert judge_by_id(annotator, [(placement.pk, "accept", "")]) == 1


def test_a_fix_about_another_term_hides_none_of_that_terms_places(card, annotator, as_annotator, bob):
    build("Lynx (web browser)", ("Lynx", "provides", "tabs", HIGH))
    Desk(bob).act("fix", subject="Lynx (web browser)", relation="isa", object="cog")
    placement = triple("Lynx (web browser)", "isa", "web browser")
    assert as_annotator.get(f"/triples/{placement.pk}/").context["status"] == Status.AUTO_ACCEPTED


def test_the_count_of_cards_left_does_not_show_which_a_colleague_has_judged(card, annotator, bob):
    assert Desk(annotator, relation="provides").progress()["left"] == 1
    Desk(bob).act("accept")
    assert Desk(annotator, relation="provides").progress()["left"] == Desk(annotator).progress()["left"] == 1
