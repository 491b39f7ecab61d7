import pytest

from relations.models import Status, Term
from relations.terms.search import search_terms
from tests.support.curating import HIGH, build, confirm, state, term, text_of, triple, undo

ADD = "/manage/terms/add/"


@pytest.fixture(autouse=True)
def lynx(db):
    build("Lynx", ("Lynx", "isa", "web browser", HIGH))


def test_a_new_class_is_previewed_exported_and_undone(as_admin, exported):
    before, fact = exported(), {"subject": "Kiosk Browser", "relation": "isa", "object": "web browsers"}
    assert "“Kiosk Browser” is new, and will be a class" in text_of(as_admin.post(ADD, fact))
    assert not Term.objects.filter(label="Kiosk Browser").exists()
    confirm(as_admin, ADD, **fact)
    assert ":Kiosk_Browser rdfs:subClassOf :web_browser" in exported()
    undo(as_admin)
    assert exported() == before and not search_terms("Kiosk Browser")


def test_a_move_rejects_the_old_parent(as_admin, django_capture_on_commit_callbacks):
    old, before = triple("Lynx", "isa", "web browser"), state()
    assert f"replaces={old.pk}" in text_of(as_admin.get(f"/terms/{old.subject_id}/"))
    assert "Move “Lynx” from “web browser”" in text_of(as_admin.get(ADD, {"replaces": old.pk}))
    assert "A move" in confirm(as_admin, ADD, subject="Vim", relation="isa", object="software", replaces=old.pk)
    with django_capture_on_commit_callbacks(execute=True):
        confirm(as_admin, ADD, subject="Lynx", relation="isa", object="text editor", replaces=old.pk)
    assert triple("Lynx", "isa", "web browser").status == Status.REJECTED
    assert triple("text editor", "isa", "editing software").status == Status.AUTO_ACCEPTED
    with django_capture_on_commit_callbacks(execute=True):
        undo(as_admin)
    assert state()[0] == before[0]


@pytest.mark.parametrize(
    ("subject", "object", "cause"),
    [
        ("software", "web browser", "cycle"),
        ("web browser", "computer", "keeps apart"),
        ("pager", "Lynx", "an individual"),
        ("pager", "pagers", "one term"),
    ],
)
def test_a_fact_that_would_break_the_tree_is_refused(as_admin, subject, object, cause):
    build("Tarn", ("Tarn", "isa", "computer", HIGH))
    before = state()
    assert cause in confirm(as_admin, ADD, subject=subject, relation="isa", object=object)
    assert state() == before


def test_a_synonym_is_read_by_later_builds_and_can_be_undone(as_admin):
    address = f"/manage/terms/{term('Lynx').pk}/synonym/"
    assert "already means" in confirm(as_admin, address, name="software")
    confirm(as_admin, address, name="Bobcat")
    assert term("Lynx").aliases == ["Bobcat"]
    undo(as_admin)
    assert term("Lynx").aliases == []
    confirm(as_admin, address, name="Bobcat")
    build("Notes", ("Bobcat", "provides", "bookmarks", HIGH))
    assert term("Lynx").as_subject.filter(relation="provides").exists()


def test_only_an_admin_adds(as_annotator):
    assert as_annotator.post(ADD, {"subject": "a", "relation": "isa", "object": "b", "confirm": ""}).status_code == 403
