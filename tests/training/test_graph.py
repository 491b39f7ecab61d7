import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.experiments.graph import MOST_NEIGHBOURS, CommunityGraph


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
