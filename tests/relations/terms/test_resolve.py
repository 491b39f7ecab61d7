import contextlib

import pytest
from django.db import connection, transaction

from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.models import Evidence, Term
from relations.ontology import refresh
from relations.rdf.releases import make_release
from relations.terms import editing, resolve
from review.decisions import votes
from tests.support.terms import build, snapshot, store, term_of

pytestmark = pytest.mark.django_db

PAGES = [
    ("Go (programming language)", "Go is a compiled language.", ("Go", "isa", "a compiled language")),
    ("Go (game)", "Go is a board game.", ("Go", "isa", "a board game")),
    ("Compiler", "A compiler is a program.", ("a compiler", "isa", "a program"), ("programs", "isa", "compilers", 0.3)),
    ("GCC", "GCC is a compiler for the language Go.", ("GCC", "isa", "a fast compiler"), ("Go", "isa", "a language")),
    ("Lisp", "Lisp is a compiled language.", ("Lisp", "isa", "compiled languages"), ("Lisp", "provides", "macros")),
]


class Killed(Exception):
    pass


@contextlib.contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def built(pages):
    with rolled_back():
        for page in pages:
            store(*page)
        settle()
        return snapshot()


def test_the_order_in_which_pages_were_stored_changes_nothing():
    assert built(PAGES) == built(PAGES[::-1])


def test_a_run_that_is_killed_at_any_step_resumes_to_the_same_result(monkeypatch):
    monkeypatch.setattr(resolve, "DOCUMENTS_A_BATCH", 2)
    monkeypatch.setattr(refresh, "BATCH", 5)
    expected, steps = built(PAGES), 0
    for page in PAGES:
        store(*page)
    depth, finished = len(connection.savepoint_ids), False

    def kill(execute, sql, *arguments):
        nonlocal steps
        if str(sql).startswith("SAVEPOINT") and len(connection.savepoint_ids) == depth:
            steps += 1
            if steps % kill_at == 0:
                raise Killed
        return execute(sql, *arguments)

    depth += 1
    for kill_at in range(1, 30):  # noqa: B007
        with rolled_back():
            steps = 0
            with contextlib.suppress(Killed), connection.execute_wrapper(kill):
                resolve.resolve()
                finished = True
            settle()
            assert snapshot() == expected
        if finished:
            break
    assert finished and kill_at > 5


def test_resolving_again_changes_nothing():
    for page in PAGES:
        build(*page)
    before = snapshot()
    settle()
    assert snapshot() == before


@pytest.mark.parametrize("name", [".NET", "TCP/IP", '"', "<b>", "a\x01b", "Компилятор", "(x)", "-", "w " * 3000])
def test_any_name_gets_a_term(name):
    build("Notes", "Notes.", (name, "isa", "a small language"), ("Lua", "usedFor", f"to {name}"), ("Lua", "isa", name))
    assert not Evidence.objects.filter(triple=None)
    assert all(label.strip() for label in Term.objects.values_list("label", flat=True))


def test_a_merge_lasts_and_can_be_undone_after_a_later_build():
    build("One", "One.", ("Lua", "isa", "a tongue"), ("Tcl", "isa", "a language"))
    tongue, language = term_of("One", "tongue"), term_of("One", "language")
    moves = editing.merge(tongue, language)
    build("Two", "Two.", ("Perl", "isa", "tongues"))
    assert term_of("One", "tongue") == term_of("Two", "tongues") == language
    assert term_of("One", "tongue").aliases == ["tongue"]
    editing.unmerge(tongue, moves)
    assert term_of("One", "tongue") == term_of("Two", "tongues") == tongue
    assert term_of("One", "language").aliases == []


def test_a_short_name_that_ends_like_a_plural_leaves_the_whole_name_an_individual():
    build("One", "One.", ("Microsoft Windows", "isa", "a system"))
    build("Two", "Two.", *(("Windows", "provides", each) for each in ("icons", "menus", "fonts")))
    editing.merge(term_of("Two", "Windows"), term_of("One", "Microsoft Windows"))
    settle()
    assert term_of("Two", "Windows").kind == Term.Kind.INDIVIDUAL


@pytest.mark.parametrize("winner", ["Windows", "Win32"])
def test_a_merged_name_that_ends_like_a_plural_is_still_a_name(winner):
    build("One", "One.", *(("Microsoft Windows", "provides", each) for each in ("icons", "menus", "fonts")))
    build("Two", "Two.", (winner, "isa", "a system"))
    editing.merge(term_of("One", "Microsoft Windows"), term_of("Two", winner))
    settle()
    assert (term_of("Two", winner).kind, term_of("Two", winner).aliases) == ("individual", ["Microsoft Windows"])


def test_a_split_lasts_when_its_page_changes():
    store("Unix", "Unix.", ("a shell", "isa", "a program"))
    build("Snail", "Snail.", ("a shell", "isa", "a covering"))
    shell = term_of("Unix", "shell")
    new, moves = editing.split(shell, Evidence.objects.filter(document__title="Snail").values_list("pk"), "seashell")
    build("Snail", "Snail, edited.", ("a shell", "isa", "a hard covering"))
    assert (term_of("Snail", "shell"), term_of("Unix", "shell")) == (new, shell)
    editing.unsplit(new, moves)
    assert term_of("Snail", "shell") == shell


def test_a_rename_keeps_the_iri_and_both_names():
    build("One", "One.", ("Lua", "isa", "a tongue"))
    term = term_of("One", "tongue")
    editing.rename(term, " computer  language ")
    build("Two", "Two.", ("Perl", "isa", "computer languages"), ("Tcl", "isa", "tongues"))
    assert term_of("Two", "computer languages") == term_of("Two", "tongues") == term
    assert (term.label, term.slug, term.aliases) == ("computer language", "tongue", ["tongue"])


def test_senseless_edits_are_refused():
    build("One", "One.", ("Lua", "isa", "a language"))
    term = term_of("One", "Lua")
    with pytest.raises(UserError, match="itself"):
        editing.merge(term, term)
    with pytest.raises(UserError, match="A label needs"):
        editing.rename(term, " ")
    with pytest.raises(UserError, match="at least one"):
        editing.split(term, [], "Moon")


def firebird_pages(kind):
    store("Jaybird", "Jaybird, edited, drives the database Firebird.", ("Firebird", "provides", "triggers"))
    return build("Firebird (project)", f"Firebird is {kind}.", ("Firebird", "isa", kind))


@pytest.mark.parametrize("deed", ["release", "verdict"])
@pytest.mark.parametrize(
    ("kind", "is_joined"),
    [("a database management system", True), ("an open-source RDBMS", True), ("a web browser", False)],
)
def test_a_later_page_joins_the_term_that_people_worked_on_if_it_is_of_that_kind(annotator, deed, kind, is_joined):
    claims = ("Firebird", "isa", "a cross-platform RDBMS"), ("Firebird", "provides", "triggers")
    build("Jaybird", "Jaybird drives the database Firebird.", *claims)
    before = term_of("Jaybird", "Firebird")
    if deed == "release":
        make_release("1.0")
    else:
        votes.cast(annotator, before.as_subject.get(relation="provides"), "accept")
    page = firebird_pages(kind)
    after = term_of(page.title, "Firebird")
    assert (after == before) == is_joined
    if is_joined:
        assert (after.label, after.slug, after.document) == ("Firebird", "Firebird", page)
        assert term_of("Jaybird", "Firebird") == before
