import json

import pytest

from classifiers.statistics.certification import wilson_interval
from relations.models import Job, Status, Triple
from review.audit import asking, thresholds
from review.audit.precision import auto_accepted_precision
from review.models import Vote
from tests.support.desk import Desk
from tests.support.factories import make_user
from tests.support.lanes import above, always, answer_audit, make_lane, never, report, vote, with_status

FROM_PAGE = {"Referer": "http://testserver/manage/thresholds/"}


def post(client, action, side="accept", lane="isa", **fields):
    fields = {"lane": lane, "side": side, "action": action, **fields}
    return client.post("/manage/thresholds/change/", fields, follow=True, headers=FROM_PAGE).text


def revert(client, change):
    return client.post(f"/manage/thresholds/revert/{change.pk}/", follow=True, headers=FROM_PAGE).text


def statuses():
    return list(Triple.objects.order_by("pk").values_list("status", "decider", "deciding_model"))


@pytest.mark.parametrize(
    ("address", "words"),
    [("", "no triples yet"), ("thresholds/", "no isa triples yet"), ("thresholds/?side=reject", "Below 0.35")],
)
def test_empty_workspace_says_what_to_do(as_admin, address, words):
    assert words in as_admin.get(f"/manage/{address}").text


def test_applying_moves_machine_decisions_only_and_reverts(as_admin, annotator):
    triples = make_lane(100)
    vote(annotator, triples[70:71], never)
    before = statuses()
    assert "19 triples moved" in post(as_admin, "set", score=0.8)
    assert with_status(Status.AUTO_ACCEPTED).count() == 39 and with_status(Status.REJECTED).count() == 1
    assert report().standing == "manual"
    revert(as_admin, thresholds.last_change("isa"))
    assert statuses() == before and (report().score, report().standing) == (0.9, "starter")


def test_changes_revert_newest_first_and_once(as_admin):
    make_lane(20)
    post(as_admin, "set", score=0.8)
    first = thresholds.last_change("isa")
    assert "8 triples will return to the queue" in post(as_admin, "off") and report().score == 0.8
    post(as_admin, "off", confirm="")
    assert "Revert that first" in revert(as_admin, first)
    revert(as_admin, thresholds.last_change("isa"))
    assert "Undid" in revert(as_admin, first)
    assert "already been undone" in revert(as_admin, first) and report().score == 0.9


def test_reverting_restores_a_certificate_that_the_audit_still_supports(as_admin, annotator):
    make_lane(1000)
    answer_audit(annotator, 400, above(0.8))
    certified = report().score
    post(as_admin, "set", score=0.55)
    revert(as_admin, thresholds.last_change("isa"))
    assert (report().score, report().standing) == (certified, "certified")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"action": "set", "score": "1.5"}, "from 0 to 1"),
        ({"action": "set", "score": "nan"}, "Enter a number"),
        ({"action": "set", "score": ""}, "Enter a number"),
        ({"action": "set", "score": "0.95", "side": "reject"}, "would overlap"),
        ({"action": "set", "score": "0.5", "lane": "<b>"}, "no threshold for &#x27;&lt;b&gt;"),
        ({"action": "tune", "target": "100"}, "from 50% to 99%"),
        ({"action": "tune", "target": "0"}, "from 50% to 99%"),
        ({"action": "agree"}, "judged by two people"),
        ({"action": "nothing"}, "valid choice"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(as_admin, fields, words):
    make_lane(20)
    before = statuses()
    assert words in post(as_admin, **fields)
    assert statuses() == before and report().standing == "starter" and not thresholds.last_change("isa")


def test_target_can_be_the_annotators_agreement(as_admin, annotator):
    triples = make_lane(100)[:25]
    vote(annotator, triples, always, Vote.Purpose.OVERLAP)
    vote(make_user("bob"), triples, lambda triple: triple not in triples[:4], Vote.Purpose.OVERLAP)
    assert "Tuning for 84% precision" in post(as_admin, "agree")


def test_interval_appears_with_audit_votes(as_admin, annotator):
    make_lane(500)
    assert 'class="band"' not in as_admin.get("/manage/thresholds/").text
    answer_audit(annotator, 50, always)
    assert 'class="band"' in as_admin.get("/manage/thresholds/").text


def test_audit_share_can_be_changed(as_admin):
    make_lane(50)
    as_admin.post("/manage/thresholds/share/", {"share": 30})
    as_admin.post("/manage/thresholds/share/", {"share": 300})
    assert asking.share() == 0.3


def test_dashboard_and_review_page_agree_on_what_is_left(as_admin, annotator):
    make_lane(125, lowest=0.9)
    make_lane(10, lane="usedFor", lowest=0.4, starter=1)
    page = as_admin.get("/manage/").text
    assert "<strong>35</strong> to review" in page and Desk(annotator).progress()["left"] == 35
    assert "100 triples at" in page


def test_dashboard_counts_time_saved_at_the_teams_pace(as_admin, annotator):
    make_lane(125, lowest=0.9)
    assert "<strong>10 min</strong> of review saved" in as_admin.get("/manage/").text
    answer_audit(annotator, 20, always)
    Vote.objects.update(seconds=3)
    page = as_admin.get("/manage/").text
    assert "<strong>5 min</strong> of review saved" in page and "<strong>125</strong> facts" in page


def test_training_and_rolling_back_start_jobs(as_admin):
    model = as_admin.get("/manage/models/").context["active"]
    as_admin.post("/manage/models/train/")
    as_admin.post(f"/manage/models/{model.pk}/use/")
    assert "There is no model 999" in as_admin.post("/manage/models/999/use/", follow=True, headers=FROM_PAGE).text
    jobs = Job.objects.order_by("pk").values_list("kind", "arguments")
    assert list(jobs) == [("train", {}), ("activate", {"model": model.pk})]


def test_slider_previews_exactly_what_applying_moves(browse_as, admin, no_core):
    make_lane(1000)
    Triple.objects.filter(score__range=(0.6, 0.62)).update(sent_back=True)
    tab = browse_as(admin)
    for score, preview in (
        ("0.57", "619 triples would leave the queue, saving 1.0 hours"),
        ("0.95", "719 triples would return"),
    ):
        tab.goto("/manage/thresholds/")
        tab.fill("#slider", score)
        assert tab.inner_text("#preview").startswith(preview)
        tab.click("text=Apply")
        assert f"{preview.split()[0]} triples moved" in tab.inner_text(".notice")


def test_commands_set_show_and_refuse(command):
    assert "0 moved" in command("threshold", "USEDFOR", "--set", "0.7").stdout
    shown = json.loads(command("status", "--json").stdout)
    assert shown["queued"] == 0
    assert {"lane": "usedFor", "threshold": 0.7, "standing": "manual"}.items() <= shown["thresholds"][1].items()
    assert (
        "auto-reject below 0.35 (starter, target 95%)"
        in command("threshold", "isa", "--tune", "--target", "95%", "--reject").stdout
    )
    refused = command("threshold", "partOf")
    assert refused.returncode == 1 and "Choose from isa" in refused.stderr
    assert "no version before" in command("train", "--rollback").stderr


def test_one_switch_returns_all_that_is_auto_rejected(as_admin):
    make_lane(100, lowest=0)
    make_lane(10, lane="usedFor", lowest=0)
    assert "39 triples will return" in as_admin.post("/manage/thresholds/stop-rejecting/").text
    assert "on again" in as_admin.post("/manage/thresholds/stop-rejecting/", {"confirm": ""}, follow=True).text
    assert not with_status(Status.AUTO_REJECTED).exists()
    as_admin.post("/manage/thresholds/resume-rejecting/")
    assert with_status(Status.AUTO_REJECTED).count() == 39


def test_the_dashboard_gives_the_next_step_the_finish_and_the_precision(as_admin, annotator):
    assert 'aria-current="step"><a href="/manage/sources/">' in as_admin.get("/manage/").text
    make_lane(1000, lowest=0)
    context = as_admin.get("/manage/").context
    assert (context["step"], context["gains"].claims, context["gains"].facts_to_gain) == (2, 400, 280)
    assert (context["precision"].low, context["precision"].unaudited) == (pytest.approx(0), 1)
    answer_audit(annotator, 100, lambda triple: triple.pk % 5 != 0)
    context = as_admin.get("/manage/").context
    gained = with_status(Status.ACCEPTED).filter(score__lt=report().score or 2).count()
    assert context["gains"].so_far[-1] == (pytest.approx(Vote.objects.count() * 6 / 3600), gained)


def test_precision_is_that_of_the_audited_lanes(annotator):
    make_lane(1000, lowest=0.9)
    answer_audit(annotator, 100, lambda triple: triple.pk % 20 != 0)
    right, found = with_status(Status.ACCEPTED).count(), auto_accepted_precision()
    assert found == pytest.approx((right / 100, *wilson_interval(right, 100), 100, 0))
