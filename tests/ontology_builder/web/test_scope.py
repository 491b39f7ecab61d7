import pytest

from relations.ontology.scope import saved_scope
from review.curation.identity import merge
from review.queue.filters import Filter
from tests.support.curating import HIGH, build, confirm, term, text_of, undo

SCOPE, DBMS = "/manage/terms/scope/", "database management system"


@pytest.fixture(autouse=True)
def workspace(db):
    build("Tarn", ("Tarn", "isa", DBMS, 0.99), ("Acme", "produces", "Tarn", 0.99), ("Tarn", "provides", "views", 0.4))
    build("Acme", ("Acme", "isa", "company", 0.99), ("Acme", "produces", "Zig", 0.99))
    build("Zig", ("Zig", "isa", "compiler", HIGH), ("Zig", "provides", "linking", 0.4), ("Roost", "isa", DBMS, 0.2))


def test_exports_keep_to_the_scope_and_the_terms_that_its_facts_name(run, exported):
    assert "Set the scope to “database management system”" in run("scope", "DBMS")
    assert ":Acme a :company" in exported() and ":Tarn" in exported() and ":Zig" not in exported()
    assert ":Zig" in exported(".ttl", "--whole") and ":Tarn" not in exported(".ttl", "--under", "compiler")
    run("scope", "--off")
    assert ":Zig" in exported() and "everything" in run("scope")


def test_the_tree_and_the_queue_follow_it_until_it_is_undone(as_admin):
    assert "Set the scope" in confirm(as_admin, SCOPE, classes="DBMS\r\n\r\n")
    assert ">software<" not in text_of(as_admin.get("/terms/")) and ">software<" in text_of(
        as_admin.get("/terms/?whole")
    )
    queued = Filter(scope=saved_scope()).triples("queued")
    assert set(queued.values_list("subject__label", flat=True)) == {"Tarn", "Roost"}
    assert DBMS in text_of(as_admin.get("/review/"))
    undo(as_admin)
    assert saved_scope() == ()


def test_it_follows_a_merge(run, admin):
    run("scope", DBMS)
    merge(admin, term(DBMS), term("compiler"))
    assert run("scope") == "In scope: compiler.\n"


@pytest.mark.parametrize(("name", "cause"), [("nonsuch", "No term is called"), ("Tarn", "not a class")])
def test_a_name_that_is_no_class_is_refused(as_admin, name, cause):
    assert cause in confirm(as_admin, SCOPE, classes=f"compiler\n{name}")
    assert saved_scope() == ()


def test_an_annotator_cannot_set_it(as_annotator):
    assert as_annotator.post(SCOPE, {"classes": DBMS}).status_code == 403


def test_the_tree_shows_a_term_under_its_nearest_concept(as_admin):
    build("Quill", ("Quill", "isa", "pioneering optimizing compiler", 0.99), ("Quill", "isa", "software", 0.99))
    under = {name: text_of(as_admin.get(f"/terms/{term(name).pk}/children/")) for name in ("compiler", "software")}
    assert "pioneering" not in under["compiler"] and ">Quill<" not in under["software"]


def test_an_empty_scope_is_named_and_exports_nothing(run, admin, tmp_path):
    run("scope", "view")
    assert "The scope (view) holds no accepted fact" in run("export", tmp_path / "it.ttl", status=1)
