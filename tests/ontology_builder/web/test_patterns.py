import html
import re

from classifiers.scoring.patterns import current_recipe, list_patterns
from relations.models import Document, Evidence, Job, PatternChoice
from review.decisions.votes import cast
from tests.support.factories import make_page, make_triple

PAGE = "/manage/patterns/"
RIVALS = {"relation": "provides", "pattern": "X rival Y"}


def test_a_preview_shows_matches_and_changes_nothing(as_admin):
    make_page("Zed", "Zed is an editor. It rivals Emacs, as <script> shows.")
    make_page("Ant", "Ant is a tool.")
    response = as_admin.get(PAGE, RIVALS)
    [match] = response.context["preview"]["matches"]
    assert (match.subject_text, response.context["preview"]["pages"]) == ("Zed", 1)
    assert '<mark class="subject">It</mark>' in response.text
    assert "<script>" not in response.text
    assert current_recipe().added == ()
    assert not Document.objects.filter(pending=True)


def test_adding_a_pattern_has_the_pages_read_again(as_admin):
    make_page("Zed", "Zed rivals Emacs.")
    as_admin.post(PAGE, RIVALS)
    assert current_recipe().added == (("provides", "X rival Y"),)
    assert Document.objects.get().pending
    assert Job.objects.get().kind == "extract"


def test_a_builtin_pattern_switches_off_and_on_under_any_spelling(as_admin):
    as_admin.post(PAGE, {"relation": "isa", "pattern": "X is an Y", "off": ""})
    assert current_recipe().switched_off == (("isa", "X be a Y"),)
    assert "X be a Y" not in [pattern.text for pattern in current_recipe().patterns()]
    as_admin.post(PAGE, {"relation": "isa", "pattern": "X be a Y"})
    assert (current_recipe().switched_off, current_recipe().added) == ((), ())


def test_adding_a_pattern_that_is_already_on_starts_no_job(as_admin):
    assert "already on" in as_admin.post(PAGE, {"relation": "isa", "pattern": "X be a Y"}, follow=True).text
    assert not Job.objects.exists()


def test_a_bad_pattern_is_explained_and_kept_in_the_form(as_admin):
    response = as_admin.get(PAGE, {"relation": "isa", "pattern": "X be (a+)+ Y"})
    assert response.status_code == 400
    assert "is not a word" in response.text
    assert 'value="X be (a+)+ Y"' in response.text


def test_an_annotator_cannot_change_patterns(as_annotator):
    assert as_annotator.post(PAGE, RIVALS).status_code == 403


def test_the_list_gives_precision_on_the_leads_and_by_verdicts(annotator):
    triples = [make_triple(name, "isa", "editor") for name in ("Zed", "Vim", "Ant")]
    Evidence.objects.update(pattern="X be a Y")
    cast(annotator, triples[0], "accept")
    cast(annotator, triples[2], "reject")
    [listed] = [pattern for pattern in list_patterns() if pattern.text == "X be a Y"]
    assert (listed.triples, listed.by_verdicts.percent, listed.by_verdicts.judged) == (3, 50, 2)
    assert listed.on_labelled_leads.judged > 1000


def test_an_added_pattern_can_be_deleted_and_a_count_leads_to_its_triples(as_admin):
    added = {"relation": "provides", "pattern": "X outruns Y"}
    as_admin.post("/manage/patterns/", added)
    assert (
        "Deleted the provides pattern" in as_admin.post("/manage/patterns/", added | {"delete": ""}, follow=True).text
    )
    assert not PatternChoice.objects.exists()
    builtin = {"relation": "isa", "pattern": "X be a Y", "delete": ""}
    assert as_admin.post("/manage/patterns/", builtin).status_code == 400
    found, _ = make_triple("Zig", "isa", "tool"), make_triple("Ant", "isa", "tool")
    found.evidence.update(pattern="X be a Y")
    link = re.search(r'href="(/triples/\?relation=isa[^"]*)"', as_admin.get("/manage/patterns/").text)[1]
    assert [row["triple"] for row in as_admin.get(html.unescape(link)).context["rows"]] == [found]
