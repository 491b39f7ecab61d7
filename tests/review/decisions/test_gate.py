import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifiers.models import Threshold
from classifiers.scoring.versions import active_model
from relations.models import Evidence, Triple
from relations.ontology.deciders import Deciders
from review.decisions import votes
from review.decisions.gate import Say, decision_of, regate
from review.models import Vote
from tests.support.desk import queued, status
from tests.support.factories import make_triple, make_user


@pytest.fixture
def triple(db):
    return queued(1)[0]


def set_threshold(**cuts):
    Threshold.objects.update_or_create({"standing": "manual", **cuts}, model=active_model(), lane="isa")
    return regate(Triple.objects.all())


def test_thresholds_move_only_the_machines_decisions(annotator):
    free, judged = queued(2)
    votes.cast(annotator, judged, "reject")
    assert set_threshold(accept_from=0.1) == 1
    assert (status(free), status(judged)) == ("auto_accepted", "rejected")
    assert (Deciders().of(free), Deciders().of(judged)) == (str(active_model()), "ann")


@pytest.mark.parametrize("block", [{"doubt": "negated"}, {"hold": "a cycle"}, {"sent_back": True}, {"lane": "other"}])
def test_a_doubt_a_hold_or_a_lane_with_no_threshold_waits_for_people(db, block):
    set_threshold(accept_from=0.5)
    assert make_triple("a", "isa", "b", score=1, **block).status == "queued"


def test_an_imported_fact_is_accepted_until_it_is_sent_back(db):
    known = make_triple("a", "isa", "b", score=0, known_from="core.owl")
    assert (known.status, Deciders().of(known)) == ("accepted", "imported from core.owl")
    receipt = votes.send_back(known)
    assert status(known) == "queued"
    votes.undo_send_back(receipt)
    assert status(known) == "accepted"


def test_opposite_votes_are_disputed_until_a_ruling(triple, annotator, bob, admin):
    votes.cast(annotator, triple, "accept")
    votes.cast(bob, triple, "reject")
    assert status(triple) == "disputed"
    ruling = votes.cast(admin, triple, "accept", Vote.Purpose.ADJUDICATION)
    assert (status(triple), Deciders().of(triple), ruling.independent) == ("accepted", "ada", False)
    votes.retract([ruling.pk])
    assert status(triple) == "disputed"


def test_undoing_a_bulk_decision_restores_what_it_replaced(admin):
    own, ruled, untouched = queued(3)
    votes.cast(admin, own, "accept")
    votes.cast(make_user("eve", admin=True), ruled, "accept", Vote.Purpose.ADJUDICATION)
    made = votes.decide_many(admin, Triple.objects.all(), "reject")
    assert {status(each) for each in (own, ruled, untouched)} == {"rejected"}
    votes.retract(made)
    assert [status(each) for each in (own, ruled, untouched)] == ["accepted", "accepted", "queued"]
    assert Vote.objects.count() == 5


def test_a_triple_sent_back_keeps_its_votes_and_a_second_look_is_not_independent(triple, annotator, bob):
    first = votes.cast(annotator, triple, "accept")
    votes.send_back(triple)
    assert status(triple) == "queued"
    second = votes.cast(bob, triple, "reject")
    first.refresh_from_db()
    assert (status(triple), first.independent, second.independent) == ("rejected", True, False)


def merge(loser, winner):
    Evidence.objects.filter(triple=loser).update(triple=winner)
    return votes.follow_evidence({loser.pk: winner.pk})


def test_after_a_merge_each_person_counts_once(annotator):
    loser, winner = queued(2)
    for each in loser, winner:
        votes.cast(annotator, each, "accept")
    merge(loser, winner)
    assert (status(winner), winner.votes.count(), winner.votes.filter(current=True).count()) == ("accepted", 2, 1)


@pytest.mark.parametrize("same_person", [True, False])
def test_a_merge_of_opposite_verdicts_is_disputed_and_can_be_reversed(annotator, bob, same_person):
    loser, winner = queued(2)
    votes.cast(annotator, loser, "reject")
    votes.cast(annotator if same_person else bob, winner, "accept")
    receipt = merge(loser, winner)
    assert status(winner) == "disputed"
    votes.undo_move(receipt)
    assert (status(loser), status(winner)) == ("rejected", "accepted")


def test_a_vote_outlives_its_evidence(triple, annotator):
    vote = votes.cast(annotator, triple, "accept")
    Evidence.objects.all().delete()
    Triple.objects.update(withdrawn="no_evidence")
    regate(Triple.objects.all())
    vote.refresh_from_db()
    assert (status(triple), vote.sentence) == ("accepted", "isa tool 0 isa kind 0.")


says = st.builds(Say, st.sampled_from("abc"), st.sampled_from(["accept", "reject"]), st.sampled_from(["queue", "bulk"]))


@given(st.lists(says, min_size=1), st.randoms())
def test_the_order_of_votes_never_matters(cast, random):
    assert decision_of(cast) == decision_of(random.sample(cast, len(cast)))
