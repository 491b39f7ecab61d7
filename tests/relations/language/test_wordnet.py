import math
import random

import pytest

from relations.language import wordnet
from tests.support.needs import need
from training.wordnet import DEBIAN_FOLDER, open_wordnet


def test_the_first_papers_example():
    assert wordnet.pattern_similarities({"use", "employ", "available"}) == {"use": 1, "employ": 1, "available": 1 / 2}


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [("use", "employ", 1), ("compiler", "program", 2), ("use", "available", math.inf), ("zzz", "program", math.inf)],
)
def test_distances(first, second, distance):
    assert wordnet.distance(first, second) == wordnet.distance(second, first) == distance


def test_a_kind_lies_above():
    assert wordnet.is_kind_of("compiler", "software")
    assert not wordnet.is_kind_of("software", "compiler")


def test_the_table_answers_as_nltk_does():
    need((DEBIAN_FOLDER / "index.sense").exists(), "Debian's wordnet-base and wordnet-sense-index")
    reader, draw = open_wordnet(), random.Random(0)
    lemmas = [*draw.sample(sorted(reader.all_lemma_names()), 150), *"use make program tool server provide".split() * 9]
    for first, second in zip(lemmas, draw.sample(lemmas, len(lemmas)), strict=True):
        ours, theirs = ({lemma.synset() for lemma in reader.lemmas(word)} for word in (first, second))
        lengths = [one.shortest_path_distance(other) for one in ours for other in theirs]
        assert len(wordnet.senses(first)) == len(ours)
        assert wordnet.distance(first, second) == 1 + min((n for n in lengths if n is not None), default=math.inf)
