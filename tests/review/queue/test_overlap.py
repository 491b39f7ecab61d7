import random
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from review.decisions import votes
from review.models import SecondOpinion, Vote
from review.queue import overlap
from review.queue.preferences import Preferences
from tests.support.desk import Desk, queued, status
from tests.support.factories import make_user


@pytest.fixture
def all_overlap(db):
    Preferences(overlap=1).write()


def test_a_tenth_of_the_triples_that_are_audited_first_overlap_too(db):
    draw = random.Random(0)
    drawn = [overlap.is_drawn(draw.random() / 100, Preferences().overlap) for _ in range(20_000)]
    assert sum(drawn) / len(drawn) == pytest.approx(0.1, abs=0.01)


def test_a_team_of_one_is_never_held_up_and_a_newcomer_gives_the_second_opinions(annotator, all_overlap):
    triples = queued(3)
    alone = Desk(annotator)
    alone.finish()
    assert {status(each) for each in triples} == {"accepted"} and alone.progress()["left"] == 0
    newcomer = make_user("new")
    Desk(newcomer).finish("reject")
    assert {status(each) for each in triples} == {"disputed"}
    assert Desk(make_user("third")).hand == []


def test_overlap_goes_to_exactly_two_people_in_balanced_pairs(all_overlap):
    random.seed(0)
    queued(36)
    desks = [Desk(make_user(name)) for name in "abc"]
    while any(desk.hand for desk in desks):
        for desk, pace in zip(desks, (3, 1, 1), strict=True):
            for _ in range(pace):
                desk.act("accept") if desk.hand else desk.send()
    for desk in desks:
        desk.finish()
    assert set(Counter(Vote.objects.values_list("triple", flat=True)).values()) == {2}
    pairs = Counter(frozenset(pair) for pair in SecondOpinion.objects.filter(given=True).values_list("first", "second"))
    assert pairs.total() == 36 and len(pairs) == 3 and max(pairs.values()) - min(pairs.values()) <= 6


def test_a_partner_who_stays_away_is_replaced(annotator, bob, all_overlap):
    busy, shared = queued(2)
    votes.cast(bob, busy, "accept")
    Desk(annotator).finish()
    third = make_user("third")
    assert Desk(third).hand == []
    SecondOpinion.objects.update(created=timezone.now() - timedelta(days=2))
    assert Desk(third).ids == [shared.pk]


def test_undoing_a_first_verdict_withdraws_the_request_for_a_second(annotator, bob, all_overlap):
    queued(1)
    desk = Desk(annotator)
    desk.act("accept")
    desk.undo()
    assert Desk(bob).hand == []


def test_everyone_judges_a_calibration_round_and_an_admin_stays_blind(annotator, bob, admin, as_admin, no_overlap):
    queued(12)
    as_admin.post("/manage/queue/round/", {"size": 3})
    assert as_admin.post("/manage/queue/round/", {"size": 3}).status_code == 400
    desks = Desk(annotator), Desk(bob)
    assert desks[0].ids[:3] == desks[1].ids[:3] and not set(desks[0].ids[3:]) & set(desks[1].ids)
    for desk, verdict in zip(desks, ("accept", "reject"), strict=True):
        for _ in range(3):
            desk.act(verdict)
    assert Vote.objects.filter(purpose="calibration", independent=True).count() == 6
    assert "bob rejected" not in as_admin.get("/manage/adjudication/").text
    assert "3 of 3" in as_admin.get("/manage/queue/").text
    as_admin.post("/manage/queue/round/close/")
    assert as_admin.get("/manage/adjudication/").text.count("bob rejected") == 3


def test_an_admin_rules_once_on_a_passed_card_and_can_undo_it(annotator, as_admin):
    (triple,) = queued(1)
    Desk(annotator).act("pass", comment="Is this a kind?")
    assert "Is this a kind?" in as_admin.get("/manage/adjudication/").text
    as_admin.post(f"/manage/adjudication/{triple.pk}/", {"verdict": "accept"})
    assert "no longer disputed" in as_admin.post(f"/manage/adjudication/{triple.pk}/", {"verdict": "reject"}).text
    assert status(triple) == "accepted"
    as_admin.post(f"/manage/adjudication/undo/{Vote.objects.get().pk}/")
    assert status(triple) == "disputed"
