"""Joins each problem that the checks find with the changes that would mend it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from ontology_builder.web.browse.facts import with_terms
from relations.models import Term, Triple
from relations.ontology.checks import Problem

HEADINGS = {
    "cycle": "Cycles",
    "kind": "Class and individual conflicts",
    "disjoint": "Disjoint kinds",
    "both_directions": "Both directions accepted",
    "duplicate_label": "Duplicate labels",
}
MOST_SHOWN = 10  # of one problem's triples or terms


class Fix(NamedTuple):
    words: str
    address: str  # of its preview


class Case(NamedTuple):
    problem: Problem
    triples: list[tuple[Triple, Fix]]
    terms: list[tuple[Term, list[Fix]]]


def tallies(problems: Sequence[Problem]) -> list[tuple[str, str, int]]:
    sizes = Counter(problem.check for problem in problems)
    return [(check, heading, sizes[check]) for check, heading in HEADINGS.items()]


def cases(problems: Sequence[Problem]) -> list[Case]:
    triples = with_terms(Triple.objects.all()).in_bulk({pk for each in problems for pk in each.triples[:MOST_SHOWN]})
    terms = Term.objects.in_bulk({pk for each in problems for pk in each.terms[:MOST_SHOWN]})
    return [
        Case(
            problem,
            [(triples[pk], _fix("Reject", "rule", pk, verdict="reject")) for pk in problem.triples[:MOST_SHOWN]],
            _term_fixes(problem.check, [terms[pk] for pk in problem.terms[:MOST_SHOWN]]),
        )
        for problem in problems
    ]


def _term_fixes(check: str, terms: list[Term]) -> list[tuple[Term, list[Fix]]]:
    if check == "kind":
        individuals = [term for term in terms if term.kind == Term.Kind.INDIVIDUAL]
        return [(term, [_fix("Make it a class", "edit_term", term.pk, kind=Term.Kind.CLASS)]) for term in individuals]
    if check == "duplicate_label":
        return [(term, [_fix("Rename", "edit_term", term.pk), _merge(term, terms)]) for term in terms]
    # Two terms that are each a kind of the other are often one thing.
    return [(term, [_merge(term, terms)]) for term in terms] if len(terms) == 2 else []


def _merge(term: Term, terms: list[Term]) -> Fix:
    other = next(each for each in terms if each != term)
    return _fix("Merge into the other" if len(terms) == 2 else "Merge", "merge_term", term.pk, into=other.pk)


def _fix(words: str, view: str, pk: int, **query: str | int) -> Fix:
    return Fix(words, reverse(view, args=[pk], query={**query, "next": reverse("checks")}))
