"""Cuts a text into windows, and turns each into the network's inputs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from relations.proposers.tagger.words import Words

# Lengths are in word pieces. The tokenizer makes at most 100 of one word, so any word fits a window.
WINDOW = 256
OVERLAP = 48
TITLE = 24
CLS, SEP = 101, 102

# Each piece has three shape features, which share one embedding table.
CASE, SPACING, PLACE, SHAPES = 1, 7, 10, 14
IN_TEXT, ALSO_IN_TITLE, IN_TITLE = range(3)


class Window(NamedTuple):
    """The words from `start` to `stop`. Those before `fresh` were read by the previous window too."""

    start: int
    fresh: int
    stop: int


def windows(words: Words) -> Iterator[Window]:
    fresh = 0
    while fresh < len(words):
        start = _context_start(words, fresh)
        stop = bisect_right(words.first_piece, words.first_piece[start] + WINDOW) - 1
        if stop < len(words):
            opening = bisect_left(words.sentences, words.sentences[stop])
            stop = opening if opening > fresh else stop
        yield Window(start, fresh, stop)
        fresh = stop


def _context_start(words: Words, fresh: int) -> int:
    """The previous sentence holds most antecedents, so it is read again: whole, unless it is very long."""
    if fresh == 0:
        return 0
    opening = bisect_left(words.sentences, words.sentences[fresh - 1])
    return max(opening, bisect_left(words.first_piece, words.first_piece[fresh] - OVERLAP))


def inputs(title: Words, words: Words, window: Window) -> dict[str, NDArray[np.int64]]:
    """`[CLS] title [SEP] text [SEP]`, with a node for the topic and then one for each word of the window."""
    heading = title.pieces[:TITLE]
    bounds = np.array(words.first_piece[window.start : window.stop + 1])
    body = words.pieces[bounds[0] : bounds[-1]]
    bounds += len(heading) + 2 - bounds[0]
    in_title = {form.lower() for form in title.forms if form.isalnum()}
    title_shapes = _shapes(title, range(len(title)), [IN_TITLE] * len(title))[:TITLE]
    indices = range(window.start, window.stop)
    places = [ALSO_IN_TITLE if words.forms[index].lower() in in_title else IN_TEXT for index in indices]
    blank = np.zeros((1, 3), np.int64)
    return {
        "pieces": np.array([CLS, *heading, SEP, *body, SEP], np.int64),
        "shapes": np.concatenate([blank, title_shapes, blank, _shapes(words, indices, places), blank]),
        "first": np.array([0, *bounds[:-1].tolist()], np.int64),
        "last": np.array([len(heading), *(bounds[1:] - 1).tolist()], np.int64),
        "sentences": np.array([0, *words.sentences[window.start : window.stop]], np.int64),
    }


def _shapes(words: Words, indices: range, places: list[int]) -> NDArray[np.int64]:
    rows = [
        (CASE + _letter_case(words.forms[index]), SPACING + words.spacing[index], PLACE + place)
        for index, place in zip(indices, places, strict=True)
    ]
    lengths = np.diff(words.first_piece[indices.start : indices.stop + 1])
    return np.repeat(np.array(rows, np.int64).reshape(-1, 3), lengths, axis=0)


def _letter_case(form: str) -> int:
    """The encoder's vocabulary is lower case, but names are known by their capitals."""
    if form.islower():
        return 0
    if form.istitle():
        return 1
    if form.isupper():
        return 2
    return 3 if form.isdigit() else 4 if form.isalnum() else 5
