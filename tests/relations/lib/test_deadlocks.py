from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from threading import Barrier

from django.db import connection
from django.db.models import F

from relations.lib.deadlocks import transactional
from relations.models import Term
from relations.ontology import refresh
from review.decisions.votes import cast
from tests.support.factories import make_term, make_triple


def test_two_writers_that_cross_both_succeed(transactional_db):
    terms, attempts = [make_term("ant").pk, make_term("bee").pk], []
    crossing = Barrier(2 if connection.vendor == "postgresql" else 1, timeout=30)  # SQLite has one writer at a time

    @transactional
    def count_both(order):
        attempts.append(order)
        for term in order:
            Term.objects.filter(pk=term).update(document_count=F("document_count") + 1)
            if term == order[0] and attempts.count(order) == 1:
                crossing.wait()

    def writer(order):
        with closing(connection):
            count_both(order)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(writer, [terms, terms[::-1]]))
    assert list(Term.objects.values_list("document_count", flat=True)) == [2, 2]
    assert len(attempts) == crossing.parties + 1


def test_a_vote_holds_no_term_while_it_waits_for_a_build(transactional_db, annotator, monkeypatch):
    triple, marked = make_triple("ant", "isa", "tool", score=0.2), []
    monkeypatch.setattr(refresh, "lock", lambda *_: nullcontext(False))
    monkeypatch.setattr(refresh, "mark_unplaced", lambda terms: marked.append((len(terms), connection.in_atomic_block)))
    cast(annotator, triple, "accept")
    assert marked == [(1, False), (1, False)]
