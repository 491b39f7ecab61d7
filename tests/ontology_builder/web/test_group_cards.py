"""Cards with several claims, in real Chromium."""

import pytest
from playwright.sync_api import expect

from ontology_builder.services.settling import settle
from relations.models import Document, Status, Triple
from relations.proposers.storing import store_findings
from relations.values.documents import SourceDocument
from relations.values.findings import Finding, Mention
from review.models import AuditItem, Vote
from tests.support.curating import build
from tests.support.desk import queued
from tests.support.pages import store_pages

SENTENCE = "Zig provides fast linking, caching and tracing."
PHONE = {"viewport": {"width": 375, "height": 600}}


@pytest.fixture
def sentence(transactional_db, no_core, no_overlap):
    def mention(text):
        return Mention(text, at := SENTENCE.index(text), at + len(text), False, "", "NN", "")

    objects = "fast linking", "linking", "caching", "tracing"
    found = [
        Finding(mention("Zig"), "provides", mention(it), SENTENCE, ("tagger",), "", "provides", 0.6, "", {})
        for it in objects
    ]
    store_pages([SourceDocument("Notes", SENTENCE)])
    store_findings({Document.objects.get().pk: found})
    settle()
    AuditItem.objects.all().delete()


def sent(tab):
    tab.wait_for_function("() => !Object.keys(localStorage).length")
    return dict(Triple.objects.filter(relation="provides").values_list("object__label", "status"))


def test_number_keys_mark_enter_sends_and_undo_takes_the_card_back(sentence, browse_as, annotator):
    tab = browse_as(annotator)
    expect(tab.locator("[data-claim]")).to_have_count(4)
    expect(tab.locator(".card :checked")).to_have_count(0)
    for key in "a", "2", "1", "3", "Enter":
        tab.keyboard.press(key)
    assert sent(tab) == {"fast linking": "accepted", "linking": "moot", "caching": "accepted", "tracing": "rejected"}
    assert Vote.objects.count() == 3
    tab.keyboard.press("u")
    assert set(sent(tab).values()) == {Status.QUEUED}
    expect(tab.locator("[data-claim]")).to_have_count(4)


def test_one_claim_is_fixed_and_the_rest_are_sent_from_the_outbox(sentence, browse_as, annotator):
    tab = browse_as(annotator)
    tab.context.set_offline(True)
    for key in "3", "ArrowDown", "f":
        tab.keyboard.press(key)
    tab.fill("#editor [name=object]", "call tracing")
    tab.keyboard.press("Enter")
    expect(tab.locator("[data-claim]")).to_have_count(3)
    tab.keyboard.press("Enter")
    tab.context.set_offline(False)
    tab.goto("/history/")
    assert {name for name, status in sent(tab).items() if status == Status.ACCEPTED} == {"caching", "call tracing"}


def test_a_class_card_judges_no_claim_that_a_phone_has_not_shown(
    transactional_db, no_core, no_overlap, browse_as, annotator
):
    for number in range(6):
        build(f"Page {number}", (f"Thing{number}", "isa", "web browser", 0.6))
    AuditItem.objects.all().delete()
    tab = browse_as(annotator, **PHONE)
    expect(tab.locator(".card h2")).to_have_text("Which of these is a web browser?")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    tab.locator("[data-claim] label").first.click()
    tab.click("[data-do=send]")
    expect(tab.locator("#last")).to_contain_text("more on this card")
    assert not Vote.objects.exists()


def test_a_held_enter_a_double_click_and_enter_in_a_dialog_decide_no_more(
    transactional_db, no_overlap, browse_as, annotator
):
    queued(9)
    tab = browse_as(annotator)
    tab.focus("[data-do=accept]")
    for _ in range(4):
        tab.keyboard.down("Enter")
    tab.keyboard.up("Enter")
    tab.keyboard.press("a")
    tab.dblclick("[data-do=undo]")
    tab.keyboard.press("c")
    tab.keyboard.press("Enter")
    expect(tab.locator("#remark")).to_be_visible()
    sent(tab)
    assert Vote.objects.filter(current=True).count() == 1
