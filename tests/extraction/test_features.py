import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifiers.features import page_features
from classifiers.features.graph import MOST_NEIGHBOURS, CommunityGraph
from classifiers.features.knowledge import Knowledge
from classifiers.features.linguistic import least_edit_distance
from classifiers.features.route import simplified
from relations.candidates import propose
from relations.patterns.matching import Matcher
from relations.patterns.syntax import parse_pattern


def test_the_first_papers_features_of_one_candidate(parse):
    document = parse("Streaming", "Streaming is a new form of distribution.")
    candidates = propose(document, Matcher([parse_pattern("isa", "X be a * of Y")]), None)
    knowledge = Knowledge(
        patterns={"isa": {"X be a * of Y": [7000, 10000]}},
        main_words={"isa": {"be": [5000, 10000]}},
        similarities={"isa": {"be": 1}},
        paths={"isa": [["nsubj<", ">attr"]]},
        positive_triggers={"isa": ["form"]},
        negative_triggers={"isa": ["part"]},
        needs_trigger={"isa": True},
    )
    [features] = page_features(document, candidates, None, knowledge)
    assert features["pattern"]["PATProb"] == pytest.approx(0.7, abs=0.001)
    assert features["pattern"]["PATMainProb"] == pytest.approx(0.5, abs=0.001)
    assert features["wordnet"]["PATSim"] == 1
    assert "object head=distribution" in features["word"]
    assert "between=form" in features["context"]
    assert "path=nsubj< >attr >prep_of" in features["dependency"]
    assert {name for name, value in features["linguistic"].items() if value} == {
        "edit distance=1",
        "path length=3",
        "same clause",
        "trigger-based",
        "positive trigger between",
        "positive trigger on the path",
        "positive trigger in the subtree",
    }


def test_the_second_papers_examples_of_dependency_patterns():
    assert simplified(["compound<", "nsubj<", ">prep_of"]) == ("nsubj<", ">prep_of")
    assert simplified(["nsubj<", ">prep_of", ">prep_of", ">poss"]) == ("nsubj<", ">prep_of", ">poss")
    assert least_edit_distance(tuple("acb"), [list("abc"), list("acd"), list("bcd")]) == 1


def test_community_features_of_a_triangle_with_a_tail():
    [row] = CommunityGraph([{"a", "b", "c"}, {"c", "d"}]).features([("a", "d")])
    assert row["density"] == pytest.approx(4 / 6)
    assert row["similarity"] == pytest.approx(1 / math.sqrt(3 * 2))
    assert row["centrality gap"] == pytest.approx(0.8546 - 0.4608, abs=0.001)

    def entropy(*degrees):
        return -sum(degree / sum(degrees) * math.log2(degree / sum(degrees)) for degree in degrees)

    assert row["mutual information"] == pytest.approx(entropy(2, 2, 3) + entropy(3, 1) - entropy(2, 2, 3, 1))


def test_a_hubs_community_is_bounded():
    graph = CommunityGraph([{"hub", f"leaf{number}"} for number in range(5000)])
    [row] = graph.features([("hub", "leaf4999")])
    assert row["similarity"] == pytest.approx(1 / math.sqrt((MOST_NEIGHBOURS + 1) * 2))


TERMS = st.sampled_from("abcdefg")


@given(st.lists(st.sets(TERMS), max_size=8), TERMS, TERMS)
def test_community_features_are_symmetric_and_in_range(sentences, first, second):
    forward, backward = CommunityGraph(sentences).features([(first, second), (second, first)])
    assert forward == pytest.approx(backward)
    assert all(0 <= forward[name] <= 1 for name in ("density", "similarity", "centrality gap"))
