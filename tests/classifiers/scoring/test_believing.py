import pytest

from ontology_builder.services.core import use_core
from relations.models import Status, Triple
from review.decisions.votes import cast
from tests.support.curating import text_of
from tests.support.terms import build, triple

pytestmark = pytest.mark.django_db


def test_more_witnesses_raise_a_score():
    build("A", "Some notes.", ("Zig", "isa", "a compiler", 0.7))
    alone = triple("Zig", "isa", "compiler").score
    for title in "BCD":
        build(title, "Some notes.", ("Zig", "isa", "a compiler", 0.7))
    assert triple("Zig", "isa", "compiler").score > alone


def test_its_own_page_outweighs_a_remark_that_reads_as_well():
    build("Zig", "Zig is a compiler.", ("Zig", "isa", "a compiler", 0.9))
    build("A", "Some notes.", ("Zig", "isa", "a company", 0.9))
    assert triple("Zig", "isa", "compiler").score > triple("Zig", "isa", "company").score


def test_to_support_a_product_is_not_to_provide_it(run, saved):
    text = "MyBB is a free forum software. It supports PostgreSQL and SQLite. It provides full-text search."
    run("build", saved("MyBB.txt", text), saved("PostgreSQL.txt", "PostgreSQL is a database management system."))
    provided = Triple.objects.filter(relation="provides", status=Status.AUTO_ACCEPTED)
    assert list(provided.values_list("object__label", flat=True)) == ["full-text search"]


def test_a_verdict_moves_no_score(annotator, django_capture_on_commit_callbacks):
    build("Zig", "Zig is a compiler.", ("Zig", "isa", "a compiler", 0.9), ("Zig", "isa", "a company", 0.8))
    before = dict(Triple.objects.filter(lane="isa").values_list("pk", "score"))
    with django_capture_on_commit_callbacks(execute=True):
        cast(annotator, triple("Zig", "isa", "compiler"), "reject")
    build("Other", "Some notes.", ("Zig", "provides", "debugging", 0.3))
    assert dict(Triple.objects.filter(pk__in=before).values_list("pk", "score")) == before


def test_without_a_core_a_triple_has_its_best_sentences_score():
    build("A", "Some notes.", ("Zig", "isa", "a compiler", 0.7))
    believed = triple("Zig", "isa", "compiler").score
    use_core(None, shipped=False)
    assert triple("Zig", "isa", "compiler").score == 0.7 != believed
    use_core(None, shipped=True)
    assert triple("Zig", "isa", "compiler").score == believed


def test_the_triples_page_gives_both_scores_and_the_reasons(as_admin):
    build("Zig", "Zig is a compiler.", ("Zig", "isa", "a compiler", 0.7))
    page = text_of(as_admin.get(f"/triples/{triple('Zig', 'isa', 'compiler').pk}/"))
    assert "Its best sentence alone scores 0.70" in page and "raises" in page
