"""What people do by accident or habit, in real Chromium."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from relations.models import Term
from relations.vocabulary import reads_as
from review.models import Vote
from review.queue import calibration
from tests.ontology_builder.web.test_browser import sent, shows
from tests.support.desk import Desk, queued, status
from tests.support.factories import make_triple


def test_a_double_click_decides_one_card(browse_as, annotator, no_overlap):
    triples = queued(4)
    tab = browse_as(annotator)
    tab.wait_for_load_state()
    tab.locator("[data-do=accept]").dblclick()
    sent(tab)
    shows(tab, triples[1])
    assert [vote.triple for vote in Vote.objects.all()] == [triples[0]]


def test_overturning_a_verdict_from_another_tab_is_announced_and_can_be_undone(browse_as, annotator, no_overlap):
    (triple,) = queued(1)
    tab = browse_as(annotator)
    shows(tab, triple)
    Desk(annotator).act("accept")
    tab.wait_for_load_state()
    tab.keyboard.press("r")
    expect(tab.get_by_text("the opposite verdict")).to_be_visible()
    assert status(triple) == "rejected"
    tab.keyboard.press("u")
    sent(tab)
    assert status(triple) == "accepted"


def test_a_form_sent_twice_still_shows_the_new_password(browse_as, admin):
    tab = browse_as(admin)
    tab.goto("/manage/team/")
    tab.fill("[name=name]", "newcomer")
    tab.get_by_role("button", name="Add", exact=True).evaluate(
        "button => { button.click(); setTimeout(() => { button.form.elements.name.value = 'again'; button.click() }) }"
    )
    expect(tab.get_by_text("newcomer can log in with the password")).to_be_visible()
    assert not User.objects.filter(username="again").exists()


def test_escape_hides_the_guideline_and_a_fix_is_confirmed_in_words(browse_as, annotator, no_overlap):
    queued(2)
    tab = browse_as(annotator)
    tab.wait_for_load_state()
    tab.keyboard.press("g")
    expect(tab.locator("#guideline")).to_be_visible()
    tab.keyboard.press("Escape")
    expect(tab.locator("#guideline")).to_be_hidden()
    tab.keyboard.press("f")
    tab.select_option("#editor [name=relation]", "usedFor")
    tab.fill("#editor [name=object]", "editing")
    tab.keyboard.press("Enter")
    expect(tab.locator("#last")).to_contain_text("is used for editing")
    sent(tab)


def test_the_fix_dialog_marks_a_term_that_the_sentence_words_otherwise(browse_as, annotator, no_overlap):
    make_triple("GCC", "isa", "compiler", score=0.4)
    Term.objects.filter(label="GCC").update(label="GNU Compiler Collection")
    tab = browse_as(annotator)
    tab.wait_for_load_state()
    tab.keyboard.press("f")
    expect(tab.locator(".sentences .subject")).to_have_text("GCC")
    tab.get_by_text("Swap direction").click()
    expect(tab.locator(".sentences .object")).to_have_text("GCC")


def test_the_calibration_notice_goes_once_the_round_is_judged(browse_as, annotator, no_overlap):
    queued(1)
    calibration.start_round(1)
    tab = browse_as(annotator)
    tab.wait_for_load_state()
    expect(tab.locator("#round")).to_be_visible()
    tab.keyboard.press("a")
    expect(tab.locator("#round")).to_be_hidden()


@pytest.mark.parametrize(
    ("term", "words"),
    [
        ("open-source software", "is"),
        ("software for editing", "is"),
        ("software library", "is a"),
        ("piece of software", "is a"),
        ("editor for data", "is an"),
    ],
)
def test_an_uncounted_noun_takes_no_article(term, words):
    assert reads_as("isa", term) == words
