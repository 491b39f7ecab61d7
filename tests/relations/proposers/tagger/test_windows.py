import random

import pytest

from relations.proposers.tagger.windows import OVERLAP, SHAPES, TITLE, WINDOW, inputs, windows

ODD_WORDS = [
    "cache",
    "Node.js",
    "C++",
    ".",
    "\n",
    "(",
    "naïve",
    "数据库",
    "🙂",
    "[SEP]",
    "\0",
    "\ud800",
    "qz" * 50,
    "İ",
]


def random_text(seed):
    rng = random.Random(seed)
    vocabulary = rng.sample(ODD_WORDS, rng.randint(1, len(ODD_WORDS)))
    return " ".join(rng.choices(vocabulary, k=rng.choice([0, 1, 30, 600])))


@pytest.mark.parametrize("seed", range(30))
def test_every_word_is_fresh_in_exactly_one_window(splitter, seed):
    words = splitter.split(random_text(seed))
    cut = list(windows(words))
    assert [index for window in cut for index in range(window.fresh, window.stop)] == list(range(len(words)))
    for window in cut:
        assert words.first_piece[window.stop] - words.first_piece[window.start] <= WINDOW
        assert 0 <= words.first_piece[window.fresh] - words.first_piece[window.start] <= OVERLAP


@pytest.mark.parametrize("seed", range(30))
def test_inputs_fit_the_network(splitter, seed):
    title, words = splitter.split(random_text(seed + 100)), splitter.split(random_text(seed))
    for window in windows(words):
        arrays = inputs(title, words, window)
        assert len(arrays["pieces"]) == len(arrays["shapes"]) <= WINDOW + TITLE + 3
        assert arrays["shapes"].max() < SHAPES
        assert arrays["pieces"][arrays["first"][1:]].tolist() == [
            words.pieces[piece] for piece in words.first_piece[window.start : window.stop]
        ]


def test_a_window_ends_with_a_sentence_and_the_next_repeats_it(splitter):
    words = splitter.split("The cache keeps recent pages in memory. " * 60)
    first, second = windows(words)
    assert words.forms[first.stop - 1] == "."
    assert " ".join(words.forms[second.start : second.fresh]) == "The cache keeps recent pages in memory ."


def test_initials_and_abbreviations_do_not_end_a_sentence(splitter):
    words = splitter.split("Ada J. Byron of Acme Inc. wrote it. It runs\nHistory")
    assert [words.forms[words.sentences.index(number)] for number in set(words.sentences)] == ["Ada", "It", "History"]


def test_offsets_count_characters(splitter):
    assert splitter.split("🙂 Café [SEP]").forms == ["🙂", "Café", "[", "SEP", "]"]
