"""The review page in real Chromium."""

import random

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from relations.models import Triple
from review.models import Lease, Skip, Vote
from tests.support.desk import queued, status
from tests.support.factories import PASSWORD, make_triple


@pytest.fixture
def open_review(browse_as, annotator, no_overlap):
    def opened():
        tab = browse_as(annotator)
        tab.wait_for_load_state()
        assert tab.url.endswith("/review/")
        return tab

    return opened


def shows(tab, triple):
    expect(tab.locator("[data-triple]")).to_have_attribute("data-triple", str(triple.pk))


def until(tab, condition):
    for _ in range(300):
        if condition():
            return
        tab.wait_for_timeout(50)
    pytest.fail("it never happened")


def sent(tab):
    until(tab, lambda: tab.evaluate("localStorage.length") == 0)


def test_keys_decide_skip_and_undo_through_the_whole_queue(open_review):
    triples = queued(8)
    tab = open_review()
    for key, after in zip("arsuuAs", (1, 2, 3, 2, 1, 2, 3), strict=True):
        tab.keyboard.press(key)
        shows(tab, triples[after])
    tab.keyboard.press("Control+a")
    tab.keyboard.press("g")
    expect(tab.get_by_text("is a kind of the second")).to_be_visible()
    for triple in triples[3:]:
        shows(tab, triple)
        tab.keyboard.press("r")
    expect(tab.get_by_text("All done")).to_be_visible()
    assert [status(each) for each in triples] == ["accepted", "accepted", "queued"] + ["rejected"] * 5
    tab.get_by_text("that you skipped").click()
    shows(tab, triples[2])


def test_keys_pressed_faster_than_the_server_answers_all_land_on_the_card_in_view(open_review):
    queued(60)
    tab, draw, pressed = open_review(), random.Random(0), []
    for key in draw.choices("aarrsuu", k=80):
        in_view = int(tab.locator("[data-triple]").get_attribute("data-triple"))
        tab.keyboard.press(key)
        pressed = pressed[:-1] if key == "u" else [*pressed, (in_view, key)]
    sent(tab)
    stored = [
        (triple, verdict[0]) for triple, verdict in Vote.objects.filter(current=True).values_list("triple", "verdict")
    ]
    assert sorted(stored + [(skip.triple_id, "s") for skip in Skip.objects.all()]) == sorted(pressed)


def test_a_term_is_fixed_by_picking_words_and_a_card_is_passed_with_a_comment(open_review):
    broken = make_triple("GCC", "isa", "fast C++ compiler that", score=0.46)
    queued(1)
    tab = open_review()
    tab.keyboard.press("f")
    words = tab.locator(".sentences span")
    words.get_by_text("fast").drag_to(words.get_by_text("compiler"))
    expect(tab.get_by_label("Object")).to_have_value("fast C++ compiler")
    words.get_by_text("C++").click()
    words.get_by_text("compiler").click()
    tab.keyboard.press("Enter")
    tab.keyboard.press("c")
    tab.get_by_label("Comment").press_sequentially("a hard one")
    tab.locator("#remark").get_by_text("Pass to an admin").click()
    sent(tab)
    assert status(broken) == "rejected"
    assert Triple.objects.get(votes__purpose="added", status="accepted").object.label == "C++ compiler"
    assert Skip.objects.get(to_admin=True).comment == "a hard one"


def test_votes_survive_a_lost_answer_a_dead_connection_and_a_reload(open_review):
    triples = queued(4)
    tab = open_review()
    tab.route("**/review/step/**", lambda route: (route.fetch(), route.abort()), times=1)
    tab.keyboard.press("a")
    sent(tab)
    tab.route("**/review/step/**", lambda route: route.abort())
    tab.keyboard.type("ar")
    expect(tab.get_by_text("2 unsent")).to_be_visible()
    tab.reload()
    shows(tab, triples[3])
    tab.unroute("**/review/step/**")
    sent(tab)
    expect(tab.get_by_text("unsent")).to_be_hidden()
    assert list(Vote.objects.order_by("pk").values_list("verdict", flat=True)) == ["accept", "accept", "reject"]


def test_a_vote_cast_after_the_login_expired_is_sent_after_the_next(open_review):
    triples = queued(2)
    tab = open_review()
    Session.objects.all().delete()
    tab.keyboard.press("a")
    expect(tab.get_by_text("1 unsent")).to_be_visible()
    tab.get_by_text("Log in again").click()
    tab.fill("[name=username]", "ann")
    tab.fill("[name=password]", PASSWORD)
    tab.keyboard.press("Enter")
    shows(tab, triples[1])
    until(tab, lambda: status(triples[0]) == "accepted")


def test_cards_return_when_their_holder_is_away_or_leaves(open_review):
    (triple,) = queued(1)
    tab = open_review()
    tab.clock.install()
    tab.goto("/history/")
    until(tab, lambda: not Lease.objects.exists())
    tab.goto("/review/")
    tab.clock.fast_forward("11:00")
    expect(tab.get_by_text("Paused")).to_be_visible()
    until(tab, lambda: not Lease.objects.exists())
    tab.keyboard.press("a")
    shows(tab, triple)
    assert not Vote.objects.exists()
