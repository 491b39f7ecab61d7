import pytest

from ontology_builder.services.history import undo
from relations.lib.errors import UserError
from relations.models import Status, Triple
from review.audit import asking, thresholds
from review.audit.drawing import renew
from review.curation.terms import block
from review.decisions.gate import regate
from review.decisions.votes import cast, retract, send_back
from review.models import AuditItem, Skip, Vote
from tests.support.desk import Desk
from tests.support.factories import make_user
from tests.support.lanes import above, always, answer_audit, make_lane, never, next_items, report, vote, with_status

pytestmark = pytest.mark.django_db


def test_sample_follows_the_lottery_and_includes_auto_accepted_triples():
    make_lane(1000)
    items = next_items(1000)
    pool = Triple.objects.filter(score__gte=report().audit.cuts[-1][0]).order_by("lottery")
    assert items == list(pool[:400])
    assert {item.status for item in items} == {Status.AUTO_ACCEPTED, Status.QUEUED}
    assert asking.is_audit(items[0].pk) and not asking.is_audit(pool[400].pk)
    assert (report().standing, report().votes_needed, asking.share()) == ("starter", 400, 0.15)


def test_good_audit_lowers_and_certifies_the_threshold_then_ends(annotator):
    make_lane(1000)
    answer_audit(annotator, 99, always)
    assert (report().standing, report().votes_needed) == ("starter", 301)
    answer_audit(annotator, 301, above(0.8))
    assert report().standing == "certified" and report().score < 0.81
    assert not with_status(Status.QUEUED).filter(score__gte=report().score).exists()
    assert (asking.share(), report().votes_needed) == (0, 0)


def test_one_unjudged_item_holds_certification_up(annotator):
    make_lane(1000)
    first, *rest = next_items(400)
    vote(annotator, rest, always)
    assert (report().standing, report().audit.judged, report().votes_needed) == ("starter", 0, 1)
    vote(annotator, [first], always)
    assert report().standing == "certified"


def test_withdrawing_the_next_item_does_not_stall_the_audit(annotator):
    make_lane(1000)
    Triple.objects.filter(pk=next_items(1)[0].pk).update(withdrawn="blocked")
    answer_audit(annotator, 399, always)
    assert (report().audit.judged, report().standing) == (400, "certified")


def test_votes_on_the_best_scores_certify_nothing(annotator):
    make_lane(1000)
    vote(annotator, Triple.objects.order_by("-score")[:300], always, Vote.Purpose.IMPORT)
    assert report().standing == "starter"


def test_bulk_decisions_certify_nothing(admin):
    make_lane(1000)
    vote(admin, Triple.objects.all(), always, Vote.Purpose.BULK)
    assert (report().standing, report().audit.certified) == ("starter", None)


def test_starter_that_misses_rises_and_returns_triples_to_the_queue(annotator):
    make_lane(1000, starter=0.8)
    answer_audit(annotator, 100, above(0.9))
    assert report().standing == "stale" and 0.89 < report().score < 0.95
    assert "misses the target of 90%" in report().audit.note
    assert not with_status(Status.AUTO_ACCEPTED).filter(score__lt=report().score).exists()
    assert with_status(Status.AUTO_ACCEPTED).exists()


def test_nothing_is_auto_accepted_when_no_score_is_safe(annotator):
    make_lane(1000)
    answer_audit(annotator, 25, never)
    assert report().score is None and not with_status(Status.AUTO_ACCEPTED).exists()
    assert report().votes_needed == 375


def test_manual_threshold_only_gets_a_warning(annotator):
    make_lane(1000)
    thresholds.set_by_hand("isa", "accept", 0.6)
    answer_audit(annotator, 400, above(0.8))
    assert (report().score, report().standing) == (0.6, "manual")
    assert "misses the target" in report().audit.warning
    thresholds.tune("isa", "accept", None)
    assert (report().standing, report().audit.warning) == ("certified", "") and report().score > 0.78


def test_new_triples_make_it_stale_and_old_verdicts_are_reused(annotator):
    make_lane(1000)
    answer_audit(annotator, 400, always)
    certified = report().score
    renew()
    assert report().standing == "certified"
    make_lane(200, starter=None, seed=1)
    assert (report().standing, report().score) == ("stale", certified)
    assert 0 < report().votes_needed < 100
    answer_audit(annotator, 100, always)
    assert report().standing == "certified"


def test_certified_threshold_rises_when_new_pages_are_worse(annotator):
    old = {triple.pk for triple in make_lane(600)}
    thresholds.tune("isa", "accept", None)
    answer_audit(annotator, 400, always)
    certified = report().score
    make_lane(600, starter=None, seed=1)
    answer_audit(annotator, 400, lambda triple: triple.pk in old or triple.score > 0.87)
    assert report().score > certified + 0.05


def test_taking_votes_back_takes_the_certificate_back(annotator):
    make_lane(1000)
    items = next_items(100)
    votes = vote(annotator, items, always)
    retract(votes)
    asking.after_votes([item.pk for item in items])
    assert report().standing == "stale"
    assert next_items(100) == items


def test_sending_one_triple_back_keeps_a_clear_certificate(annotator):
    make_lane(1000)
    items = next_items(400)
    vote(annotator, items, always)
    send_back(items[3])
    asking.after_votes([items[3].pk])
    assert report().standing == "certified"


def test_items_that_everyone_skips_count_as_wrong(annotator):
    make_lane(1000)
    items = next_items(25)
    Skip.objects.bulk_create(Skip(triple=item, annotator=annotator) for item in items)
    asking.after_votes([item.pk for item in items])
    assert report().audit.judged == 25 and report().score is None


def test_disputes_neither_certify_nor_raise_the_threshold(annotator):
    make_lane(1000)
    items, other = next_items(100), make_user("bob")
    for item in items[:20]:
        cast(other, item, "reject")
    vote(annotator, items, always)
    assert (report().audit.judged, report().standing, report().score) == (100, "starter", 0.9)


def test_doubted_triples_are_not_sampled():
    make_lane(200)
    Triple.objects.filter(score__gt=0.95).update(doubt="negated")
    renew()
    assert AuditItem.objects.exists() and not AuditItem.objects.exclude(triple__doubt="").exists()


def test_outside_system_is_queued_until_audited_whatever_its_scores(annotator):
    make_lane(300, lane="system:llm", starter=None, lowest=0)
    assert not with_status(Status.AUTO_ACCEPTED).exists()
    answer_audit(annotator, 100, always)
    assert report(lane="system:llm").standing == "certified"
    assert with_status(Status.AUTO_ACCEPTED).count() == 200


def test_tuning_goes_first_and_a_new_target_needs_a_new_certificate(annotator):
    make_lane(1000)
    make_lane(1000, lane="usedFor")
    thresholds.tune("usedFor", "accept", 0.9)
    assert {item.lane for item in next_items(400)} == {"usedFor"} and asking.share() == 0.5
    answer_audit(annotator, 100, always)
    assert report(lane="usedFor").standing == "certified"
    thresholds.tune("usedFor", "accept", 0.99)
    assert report(lane="usedFor").standing == "stale" and asking.share() == 0.5


def test_auditing_further_asks_for_the_next_look(annotator):
    make_lane(2000)
    answer_audit(annotator, 400, always)
    thresholds.tune("isa", "accept", None)
    assert report().votes_needed == 0 and report().can_go_further
    thresholds.tune("isa", "accept", None, further=True)
    assert report().votes_needed == 400


def test_auto_reject_is_watched_until_tuned_and_can_be_turned_off(annotator):
    make_lane(2000, lowest=0)
    watched = next_items(500, "reject")
    assert len(watched) == 100 and {each.status for each in watched} == {Status.AUTO_REJECTED}
    thresholds.tune("isa", "reject", None)
    answer_audit(annotator, 400, above(0.2), "reject")
    below = report("reject").score
    assert report("reject").standing == "certified" and 0.19 < below < 0.223
    undecided = Triple.objects.filter(votes=None)
    assert set(with_status(Status.AUTO_REJECTED)) == set(undecided.filter(score__lt=below))
    thresholds.set_by_hand("isa", "reject", None)
    assert not with_status(Status.AUTO_REJECTED).exists() and not next_items(1, "reject")
    assert regate(Triple.objects.all()) == 0


def test_small_lane_gets_a_spot_check_until_it_is_tuned(annotator):
    make_lane(200, lowest=0.9)
    assert report().votes_needed == 50 and "for a spot check" in report().outlook
    answer_audit(annotator, 200, always)
    assert (report().standing, asking.share(), with_status(Status.AUTO_ACCEPTED).count()) == ("starter", 0, 150)
    thresholds.tune("isa", "accept", None)
    assert report().votes_needed == 150


def test_spot_check_that_finds_a_miss_raises_the_threshold_and_audits_on(annotator):
    make_lane(100, lowest=0.9)
    answer_audit(annotator, 100, never)
    assert (report().score, report().standing, report().votes_needed) == (None, "stale", 75)


def test_small_lane_says_that_it_cannot_be_certified():
    make_lane(20)
    assert "takes at least 29" in report().outlook


def test_voting_on_the_review_page_alone_certifies_a_threshold(transactional_db, annotator):
    make_lane(120, lowest=0.88, starter=0.99)
    thresholds.tune("isa", "accept", None)
    Desk(annotator).finish()
    assert (report().standing, report().score) == ("certified", 0.88)
    assert set(Vote.objects.values_list("purpose", flat=True)) == {"audit"}


def test_a_skip_holds_up_no_alarm_and_helps_no_certificate(annotator, bob, as_admin):
    make_lane(1000)
    vote(bob, next_items(1), always)
    skipped, *rest = next_items(51)
    Skip.objects.create(triple=skipped, annotator=annotator)
    vote(bob, rest, never)
    assert report().standing == "stale" and not with_status(Status.AUTO_ACCEPTED).exists()
    page = as_admin.get("/manage/thresholds/").text
    assert "1 skipped or undone card counts" in page and "next needs a verdict on" in page


def test_a_starter_auto_reject_that_loses_too_much_gives_way(annotator):
    make_lane(2000, lowest=0)
    answer_audit(annotator, 50, always, "reject")
    assert not with_status(Status.AUTO_REJECTED).exists()


def test_auto_reject_never_overlaps_auto_accept(annotator, admin):
    make_lane(1000, lowest=0)
    thresholds.set_by_hand("isa", "accept", 0.2)
    assert report("reject").score == 0.2
    undo(thresholds.last_change("isa"), admin)
    assert report("reject").score == 0.35
    thresholds.set_by_hand("isa", "reject", 0.8)
    thresholds.tune("isa", "accept", 0.5)
    answer_audit(annotator, 400, always)
    assert report("reject").score == report().score < 0.8


def test_a_target_that_the_pool_cannot_certify_is_refused():
    make_lane(100)
    with pytest.raises(UserError, match="takes at least 299 likely triples"):
        thresholds.tune("isa", "accept", 0.99)
    assert report().target == "90%" and not thresholds.last_change("isa")


def test_a_reverted_tuning_stays_reverted(annotator, admin):
    make_lane(1000)
    thresholds.tune("isa", "accept", None)
    answer_audit(annotator, 400, above(0.8))
    undo(thresholds.last_change("isa"), admin)
    renew()
    assert (report().score, report().standing) == (0.9, "manual")


def test_a_certificate_outlasts_its_own_value_but_not_curation(annotator, admin, django_capture_on_commit_callbacks):
    triples = make_lane(1000)
    answer_audit(annotator, 400, above(0.8))
    assert thresholds.set_by_hand("isa", "accept", report().score) == 0 and report().standing == "certified"
    with django_capture_on_commit_callbacks(execute=True):
        block(admin, triples[0].object)
    assert report().standing == "stale"
