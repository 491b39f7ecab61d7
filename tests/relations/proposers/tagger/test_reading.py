"""Decoding, on scores written by hand."""

import numpy as np
import pytest

from relations.proposers.tagger import Reading
from relations.proposers.tagger.packing import pack
from relations.proposers.tagger.scores import REACH, ROLES, TOPIC, Arc, Scores


@pytest.fixture
def reading(splitter):
    def build(text, links, terms=(), aliases=(), topic="Zed", may_name_topic=bool):
        """Links join anchor words. Each term is (first word, anchor, last word), and fits with probability 0.9."""
        words = splitter.split(text)
        place = {None: TOPIC} | {form: index for index, form in enumerate(words.forms)}
        starts, ends = np.zeros((2, len(ROLES), len(words), REACH), np.float32)
        starts[..., 0] = ends[..., 0] = 0.1
        for first, anchor, last in terms:
            starts[:, place[anchor], place[anchor] - place[first]] = 0.9
            ends[:, place[anchor], place[last] - place[anchor]] = 1
        named = np.array([form in aliases for form in words.forms], np.float32)
        beliefs = {Arc(place[s], relation, place[o]): belief for s, relation, o, belief in links}
        return Reading(topic, words, pack(Scores(beliefs, starts, ends, named)), may_name_topic, list)

    return build


def about(probability):
    """Scores are packed with few bits."""
    return pytest.approx(probability, rel=0.005)


def objects(reading, text):
    return [text[slice(*fact.object)] for fact in reading.facts]


def span(text, phrase):
    return text.index(phrase), text.index(phrase) + len(phrase)


def test_overlapping_wordings_are_one_fact(reading):
    text = "It is a tool for editing"
    links = [(None, "isa", "tool", 0.8), (None, "isa", "editing", 0.3)]
    found = reading(text, links, [("tool", "tool", "tool"), ("tool", "editing", "editing")])
    assert objects(found, text) == ["tool"]


def test_members_of_a_list_stay_apart(reading):
    text = "It offers tabs, themes and macros"
    found = reading(text, [(None, "provides", "tabs", 0.9), (None, "provides", "themes", 0.8)])
    assert objects(found, text) == ["tabs", "themes"]


def test_a_link_below_the_floor_is_no_fact_but_still_has_a_probability(reading):
    text = "It offers tabs"
    found = reading(text, [(None, "provides", "tabs", 0.01)])
    assert found.facts == []
    assert found.probability(None, "provides", span(text, "offers tabs")) == about(0.01)


def test_an_alias_stands_for_the_topic(reading):
    text = "ZE is an editor"
    found = reading(text, [("ZE", "isa", "editor", 0.9), (None, "isa", "editor", 0.7)], aliases=["ZE"])
    assert [(fact.subject, fact.probability) for fact in found.facts] == [(None, about(0.9))]
    assert found.probability(span(text, "ZE"), "isa", span(text, "an editor")) == about(0.9)


def test_a_text_without_a_title_has_no_topic(reading):
    text = "ZE is an editor"
    found = reading(text, [("ZE", "isa", "editor", 0.9), (None, "isa", "editor", 0.7)], aliases=["ZE"], topic="")
    assert [fact.subject for fact in found.facts] == [span(text, "ZE")]


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        ("It is a .NET library", ("NET", "library", "library"), ".NET library"),
        ("It is a (very) small library", ("very", "library", "library"), "(very) small library"),
        ('It is a "thin" library', ("thin", "library", "library"), '"thin" library'),
        ("It is a library (shared) now", ("library", "library", "shared"), "library (shared)"),
    ],
)
def test_a_term_keeps_the_marks_that_belong_to_it(reading, text, term, expected):
    assert objects(reading(text, [(None, "isa", "library", 0.9)], [term]), text) == [expected]


def test_a_broken_span_is_mended_and_fits_worse(reading):
    text = "Zed is a floating point unit from Acme"
    found = reading(text, [(None, "isa", "unit", 0.9)], [("floating", "unit", "unit")])
    assert found.mend(span(text, "point unit from")) == span(text, "floating point unit")
    assert found.fit(span(text, "a floating point unit")) == about(0.9)
    assert found.fit(span(text, "point unit from")) == 0


def test_a_span_that_points_at_no_term_is_left_alone(reading):
    found = reading("Zed  is old", [])
    assert found.mend((5, 11)) == (5, 11)
    assert found.mend((3, 4)) == (3, 4)
    assert found.fit((3, 4)) == 0


def test_an_alias_is_only_a_suggestion(reading):
    found = reading("Ant is a tool", [("Ant", "isa", "tool", 0.9)], aliases=["Ant"], may_name_topic="Zed".__eq__)
    assert [fact.subject for fact in found.facts] == [(0, 3)]
