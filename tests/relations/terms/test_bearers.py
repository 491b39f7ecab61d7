"""One term for one thing, and two for two, in whichever order the pages come."""

import itertools

import pytest
from django.core.management import call_command

from relations.language.inflection import gerund
from relations.models import Term
from tests.support.terms import accepted, build, term_of

pytestmark = pytest.mark.django_db(transaction=True)

TARN = "Tarn", "Tarn is a database management system.", ("Tarn", "isa", "a database management system")
JOINED = {
    "a synonym in the core": (
        [("A", "", ("Zig", "isa", "a script language")), ("B", "", ("Lua", "isa", "a scripting language"))],
        ("A", "script language"),
        ("B", "scripting language"),
    ),
    "a maker's name before its product's": (
        [("A", "", ("Acme", "produces", "Roostix")), ("B", "", ("Acme Roostix", "isa", "a database"))],
        ("A", "Roostix"),
        ("B", "Acme Roostix"),
    ),
    "a model code": (
        [("A", "", ("DB9", "provides", "views")), ("B", "", ("Acme DB9", "isa", "a database"))],
        ("A", "DB9"),
        ("B", "Acme DB9"),
    ),
    "a page's short name": (
        [
            ("Acme Quillet", "Acme Quillet is a compiler. Many use Quillet.", ("Acme", "produces", "Acme Quillet")),
            ("B", "", ("Quillet", "provides", "debugging")),
        ],
        ("Acme Quillet", "Acme Quillet"),
        ("B", "Quillet"),
    ),
    "a coined alias": (
        [
            ("QuillSQL", "QuillSQL, often simply Quillgres, is a compiler.", ("QuillSQL", "isa", "a compiler")),
            ("B", "", ("Quillgres", "provides", "debugging")),
        ],
        ("QuillSQL", "QuillSQL"),
        ("B", "Quillgres"),
    ),
    "a surname on the same page": (
        [("A", "Edgar F. Codd made it.", ("Edgar F. Codd", "produces", "Alpha"), ("Codd", "produces", "Beta"))],
        ("A", "Codd"),
        ("A", "Edgar F. Codd"),
    ),
    "a corporation": (
        [("A", "", ("Zorp Corporation", "produces", "Alpha")), ("B", "", ("Zorp", "produces", "Beta"))],
        ("A", "Zorp Corporation"),
        ("B", "Zorp"),
    ),
    "an acronym that gets its own page": (
        [
            ("A", "It uses Zig Query Language (ZQL).", ("ZQL", "isa", "a query language")),
            ("ZQL", "ZQL (zee-kew-el, Zig Query Language) is a language.", ("ZQL", "isa", "a language")),
        ],
        ("A", "ZQL"),
        ("ZQL", "ZQL"),
    ),
}
PARTED = {
    "a company and its product": (
        [TARN, ("B", "", ("Tarn Inc.", "produces", "Atlas"))],
        ("Tarn", "Tarn"),
        ("B", "Tarn Inc."),
    ),
    "a maker named like the product": (
        [TARN, ("B", "", ("Tarn Corporation", "produces", "Atlas")), ("C", "", ("Tarn", "produces", "Fusion"))],
        ("Tarn", "Tarn"),
        ("C", "Tarn"),
    ),
    "a maker and a page that starts with its name": (
        [
            (
                "IBM Informix",
                "IBM Informix is a product.",
                ("IBM", "isa", "a company"),
                ("IBM Informix", "isa", "a tool"),
            )
        ],
        ("IBM Informix", "IBM"),
        ("IBM Informix", "IBM Informix"),
    ),
    "a dialect and its language": (
        [
            ("Acme ZIGL", "Acme ZIGL is a ZIGL compiler. Many use ZIGL.", ("Acme", "produces", "Acme ZIGL")),
            ("B", "", ("ZIGL", "isa", "a programming language")),
        ],
        ("Acme ZIGL", "Acme ZIGL"),
        ("B", "ZIGL"),
    ),
    "a construct and the feature": (
        [("A", "", ("Zig", "provides", "macros")), ("B", "", ("defun", "isa", "a macro"))],
        ("A", "macros"),
        ("B", "macro"),
    ),
}


@pytest.mark.parametrize("case", [*JOINED, *PARTED])
def test_the_order_of_the_pages_does_not_matter(case):
    pages, one, other = (JOINED | PARTED)[case]
    for order in itertools.permutations(pages):
        call_command("flush", interactive=False)
        for title, text, *claims in order:
            build(title, text or "Some notes.", *claims)
        assert (term_of(*one) == term_of(*other)) == (case in JOINED), [title for title, *_ in order]


def test_each_namesake_has_its_own_kind():
    build(*TARN)
    build("B", "Some notes.", ("Tarn Inc.", "produces", "Tarn"), ("Tarn", "isa", "a software company"))
    assert {("Tarn", "database management system"), ("Tarn Inc.", "software company")} <= accepted(relation="isa")
    assert ("Tarn Inc.", "Tarn") in accepted(relation="produces")


def test_a_join_goes_with_the_statement_behind_it():
    build("A", "Some notes.", ("Acme", "produces", "Roostix"))
    build("B", "Some notes.", ("Acme Roostix", "isa", "a database"))
    build("A", "Other notes.")
    assert term_of("B", "Acme Roostix") != Term.objects.get(label="Roostix")


@pytest.mark.parametrize("word", ["limiting", "bootstrapping", "omitting", "programming", "editing", "scanning"])
def test_a_last_letter_is_doubled_where_the_dictionary_does(word):
    stem = word.removesuffix("ing")
    assert gerund(stem[:-1] if stem[-1] == stem[-2] else stem) == word
