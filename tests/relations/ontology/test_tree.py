from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifiers.scoring.starter import starter_thresholds
from classifiers.scoring.versions import active_model
from ontology_builder.services.settling import settle
from relations.models import Document, Hold, Term, Triple, Withdrawal
from relations.ontology import checks
from relations.ontology.cycles import closing_links
from relations.ontology.refresh import refresh
from relations.terms import parents
from review.decisions import votes
from review.decisions.gate import regate
from tests.support.terms import accepted, build, store, triple
from training import backbone

pytestmark = pytest.mark.usefixtures("no_core")

RDBMS, DBMS = "relational database management system", "database management system"


def problems():
    return [(each.check, len(each.triples)) for each in checks.findings()]


def test_a_term_moves_under_a_closer_parent_when_one_arrives():
    build("MySQL", "MySQL.", ("MySQL", "isa", f"a {RDBMS}"))
    assert accepted(lane="backbone") == {(RDBMS, "system")}
    build("Database management system", f"A {DBMS} is software.", (f"a {DBMS}", "isa", "software"))
    assert accepted(lane="backbone") == {(RDBMS, DBMS), (DBMS, "system")}


def test_a_term_moves_under_a_parent_that_a_fact_states():
    store("MySQL", "MySQL.", ("MySQL", "isa", f"a {RDBMS}"))
    build("IMS", "IMS.", ("IMS", "isa", f"a {DBMS}"))
    assert (RDBMS, DBMS) in accepted(lane="backbone")


def test_idioms_and_names_get_no_parent_from_their_last_word():
    claims = [("binary32", "isa", "a floating point"), ("Microsoft Office", "isa", "a virtual machine")]
    build("Notes", "Notes.", *claims)
    assert accepted(lane="backbone") == set()
    assert triple("floating point", "isa", "point").status == "queued"
    assert not Triple.objects.filter(subject__label="Microsoft Office", lane="backbone")


def test_a_term_is_placed_when_a_person_accepts_its_fact(annotator, django_capture_on_commit_callbacks):
    build("Lua", "Lua.", ("Lua", "isa", "a small embeddable language", 0.3))
    assert accepted() == set()
    with django_capture_on_commit_callbacks(execute=True):
        votes.cast(annotator, triple("Lua", "isa", "small embeddable language"), "accept")
    assert accepted(lane="backbone") == {("small embeddable language", "language")}


def test_the_shipped_scores_and_threshold_are_those_of_the_judged_sample():
    assert backbone.scores() == parents.SCORES
    assert backbone.threshold() == starter_thresholds(with_core=True)["backbone"]


def test_whatever_a_low_threshold_accepts_is_placed_by_the_same_build():
    active_model().thresholds.filter(lane="isa").update(accept_from=0.3)
    build("Lua", "Lua.", ("Lua", "isa", "a small embeddable language", 0.35))
    assert accepted(lane="backbone") == {("small embeddable language", "language")}


def test_the_weakest_link_of_a_cycle_is_held_until_a_person_prefers_it(annotator, django_capture_on_commit_callbacks):
    ring = [("a wug", "isa", "a dax", 0.999), ("a dax", "isa", "a fep", 0.998), ("a fep", "isa", "a wug", 0.997)]
    build("Notes", "Notes.", *ring)
    assert accepted() == {("wug", "dax"), ("dax", "fep")}
    assert triple("fep", "isa", "wug").hold == Hold.CYCLE
    with django_capture_on_commit_callbacks(execute=True):
        votes.cast(annotator, triple("fep", "isa", "wug"), "accept")
    assert accepted() == {("wug", "dax"), ("fep", "wug")}
    assert problems() == []
    with django_capture_on_commit_callbacks(execute=True):
        votes.decide_many(annotator, Triple.objects.all(), "accept")
    assert problems() == [("cycle", 3)]


def test_a_link_that_outlives_its_evidence_still_holds_its_reverse(annotator, django_capture_on_commit_callbacks):
    build("Old", "Old.", ("a wug", "isa", "a dax"))
    votes.cast(annotator, triple("wug", "isa", "dax"), "accept")
    build("Old", "Rewritten.")
    build("New", "New.", ("a dax", "isa", "a wug"))
    assert accepted() == {("wug", "dax")}
    for verdict, expected in (("reject", ("dax", "wug")), ("accept", ("wug", "dax"))):
        with django_capture_on_commit_callbacks(execute=True):
            votes.cast(annotator, triple("wug", "isa", "dax"), verdict)
        assert accepted() == {expected}
    votes.cast(annotator, triple("dax", "isa", "wug"), "accept")
    assert problems() == [("both_directions", 2)]


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=20))
def test_what_is_left_after_refusing_closing_links_has_no_cycle(pairs):
    refused = closing_links((at, *pair) for at, pair in enumerate(pairs))
    kept = [pair for at, pair in enumerate(pairs) if at not in refused]
    TopologicalSorter({node: [to for child, to in kept if child == node] for node in range(7)}).prepare()
    for at, path in refused.items():
        assert (path[-1], path[0]) == pairs[at]
        assert all(step in kept for step in zip(path, path[1:], strict=False))


def test_nothing_is_auto_accepted_as_a_kind_of_an_individual(annotator):
    store("Linux", "Linux is a kernel.", ("Linux", "isa", "a kernel"), ("Linux", "provides", "drivers"))
    build("Ubuntu", "Ubuntu.", ("Ubuntu", "isa", "Linux"))
    assert triple("Ubuntu", "isa", "Linux").hold == Hold.INDIVIDUAL
    votes.cast(annotator, triple("Ubuntu", "isa", "Linux"), "accept")
    assert problems() == [("kind", 1)]
    Term.objects.filter(label="Linux").update(kind="class", edited=["kind"])
    regate(Triple.objects.filter(pk__in=refresh(Triple.objects.filter(object__label="Linux"))))
    assert (triple("Ubuntu", "isa", "Linux").hold, problems()) == ("", [])


def test_an_individual_is_not_claimed_of_a_whole_class_without_a_person():
    build("Notes", "Notes.", ("a compiler", "provides", "Clang"), ("Apple", "provides", "Clang"))
    assert triple("compiler", "provides", "Clang").hold == Hold.SWEEPING
    assert accepted() == {("Apple", "Clang")}
    build("Clang", "A Clang.", *[(name, "isa", "a Clang") for name in ("Ay", "Bee", "Cee", "Dee")])
    assert ("compiler", "Clang") in accepted()


def test_only_the_surer_direction_is_auto_accepted(annotator):
    build("Notes", "Notes.", ("Sun", "produces", "Solaris", 0.999), ("Solaris", "produces", "Sun", 0.998))
    assert accepted() == {("Sun", "Solaris")}
    votes.decide_many(annotator, Triple.objects.all(), "accept")
    assert problems() == [("both_directions", 2)]


def test_two_terms_with_one_label_are_a_problem():
    build("Notes", "Notes.", ("Sun", "produces", "Solaris"))
    Term.objects.update(label="Sun")
    assert problems() == [("duplicate_label", 0)]


def test_a_passing_remark_about_a_general_class_needs_three_pages():
    store("Lua", "Lua.", ("Lua", "isa", "a language"))
    store("Jottings", "Jottings.", ("languages", "isa", "a field"))
    build("Notes", "Notes.", ("languages", "isa", "a field"))
    assert triple("language", "isa", "field").hold == Hold.INHERITED
    build("More notes", "More.", ("languages", "isa", "a field"))
    assert ("language", "field") in accepted()


def test_a_definition_of_a_word_with_many_senses_needs_wordnets_support():
    store("Notes", "Notes.", ("GCC", "isa", "a compiler"), ("audit", "isa", "a process"))
    store("Process (computing)", "A process is a program.", ("a process", "isa", "a program"))
    build("Compiler", "A compiler is a program.", ("a compiler", "isa", "a program"))
    assert accepted(object__label="program") == {("compiler", "program")}


def test_a_triple_takes_its_best_evidence_that_is_not_excluded():
    claim = ("Lua", "isa", "a language")
    store("Doubted", "One.", (*claim, 0.99, "It may be denied."))
    store("Outside", "Two.", (*claim, 0.9, "", "system:llm"))
    build("Plain", "Three.", (*claim, 0.4))
    seen = []
    for title in ("Plain", "Outside", "Doubted"):
        seen += Triple.objects.values_list("score", "lane")
        Document.objects.filter(title=title).update(excluded=True)
        refresh(Triple.objects.all())
    assert seen == [(0.4, "isa"), (0.9, "system:llm"), (0.99, "isa")]
    assert Triple.objects.get().withdrawn == Withdrawal.EXCLUDED


def test_a_fact_and_its_backbone_leave_with_their_evidence():
    build("Lua", "Lua is small.", ("Lua", "isa", "a small language"))
    assert accepted() == {("Lua", "small language"), ("small language", "language")}
    store("Lua", "Lua is gone.")
    settle()
    assert accepted() == set()
