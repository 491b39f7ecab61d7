import pytest

from classifiers.scoring.features import document_features
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.linguistic import least_edit_distance
from classifiers.scoring.features.route import simplified
from relations.proposers.candidates import propose
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import parse_pattern


def test_the_first_papers_features_of_one_candidate(parse):
    parsed = parse("Streaming", "Streaming is a new form of distribution.")
    candidates = propose(parsed, Matcher([parse_pattern("isa", "X be a * of Y")]), None)
    knowledge = Knowledge(
        patterns={"isa": {"X be a * of Y": [7000, 10000]}},
        main_words={"isa": {"be": [5000, 10000]}},
        similarities={"isa": {"be": 1}},
        paths={"isa": [["nsubj<", ">attr"]]},
        positive_triggers={"isa": ["form"]},
        negative_triggers={"isa": ["part"]},
        needs_trigger={"isa": True},
    )
    [features] = document_features(parsed, candidates, None, knowledge)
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
