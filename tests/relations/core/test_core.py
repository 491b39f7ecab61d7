"""The shipped core, and what a core recognises."""

import pytest

from relations.core.recognising import Recogniser, agree_in_kind
from relations.core.turtle import SHIPPED, read_core
from relations.language.spelling import plain_key
from relations.lib.errors import UserError

CORE = read_core([SHIPPED.read_text(encoding="utf-8")])
RECOGNISER = Recogniser(CORE)
PREFIXES = "@prefix : <https://a.example/#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . "
PREFIXES += "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . "
A, B = (f':{name} a owl:Class ; rdfs:label "{name}" . ' for name in ("ant", "bee"))


def test_the_shipped_core_has_few_tops_and_defines_every_concept():
    assert sum(not concept.parents for concept in CORE.concepts.values()) < 15
    assert [label for label, concept in CORE.concepts.items() if not concept.definition] == []


def test_no_name_in_the_shipped_core_stands_for_two_concepts():
    names = {(plain_key(name), label) for label, concept in CORE.concepts.items() for name in concept.names}
    assert [(key, label) for key, label in names if CORE.by_name[key].label != label] == []


@pytest.mark.parametrize(
    ("wording", "classes"),
    [
        (
            "statically typed functional programming language",
            {"functional programming language", "statically typed programming language"},
        ),
        ("Array DBMS", {"database management system"}),
        ("script language", {"scripting language"}),
        ("family of operating systems", {"operating system"}),
        ("machine tool", {"hardware"}),
        ("application of logic", set()),
        ("fictional company", set()),
    ],
)
def test_a_wording_names_its_classes(wording, classes):
    assert RECOGNISER.classes_of(wording) == classes


def test_a_purpose_is_a_case_of_a_shared_one():
    assert "data compression" in CORE.closure(RECOGNISER.purposes_of("compressing black and white images"))


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("Tarn is an open source, cross-platform ", {"open-source software", "cross-platform software"}),
        ("Tarn was a proprietary (not open-source) ", {"proprietary software"}),
        ("Tarn is a non-commercial ", set()),
        ("Tarn is an open-source clone of a ", set()),
        ("Unlike its open-source rivals, Tarn is a ", set()),
        ("Tarn is a statically typed ", set()),
    ],
)
def test_the_words_before_a_class_narrow_it(before, added):
    assert RECOGNISER.narrowed_by(before, "web browser") == added


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("in-memory database", "in-memory relational database management system", True),
        ("in-memory database", "relational database management system", True),
        ("web browser", "software", True),
        ("open-source web browser", "cross-platform web browser", True),
        ("open-source web browser", "open-source text editor", False),
        ("gizmo", "gizmo", False),
    ],
)
def test_which_wordings_may_be_of_one_thing(one, other, agree):
    assert agree_in_kind([one], [other], CORE) == agree_in_kind([other], [one], CORE) == agree


def test_a_fork_is_what_its_sentence_calls_the_original():
    sentence = "Tarn is a fork of the Quill web browser, made for schools."
    assert RECOGNISER.kind_of_original("fork of the Quill", sentence) == {"web browser"}


@pytest.mark.parametrize(
    ("turtle", "cause"),
    [
        ("nonsense", "not valid Turtle"),
        ("", "from 1 to"),
        (A + ':ant <https://example.org/it-ontology/core/schema#endng> "a" .', "core:endng"),
        (":ant a owl:Class .", "needs an English rdfs:label"),
        (A + ':other a owl:Class ; rdfs:label "ant" .', "both labelled"),
        (A + ":ant rdfs:subClassOf :insect .", "not declared"),
        (A + B + ":ant rdfs:subClassOf :bee . :bee rdfs:subClassOf :ant .", "cycle"),
        (A + B + ":ant rdfs:subClassOf :bee ; owl:disjointWith :bee .", "disjoint"),
    ],
)
def test_a_faulty_core_is_refused_with_its_cause(turtle, cause):
    with pytest.raises(UserError, match=cause):
        read_core([PREFIXES + turtle])
