from types import SimpleNamespace

import numpy as np
import pytest

from training.maxent.measures import Tally
from training.maxent.starter_thresholds import starter_threshold


def row(page, label, fact=0):
    return SimpleNamespace(page=page, relation="isa", label=label, hits=[(page, fact)] if label else [])


def test_restating_a_fact_earns_nothing_and_a_debatable_row_costs_nothing():
    rows = [row("a", 1), row("a", 1), row("a", None), row("b", 0), row("b", 1)]
    figures = Tally.of(rows, [0.9, 0.8, 0.7, 0.6, 0.5], {"a": 2, "b": 2}).figures()
    assert figures["precision"].value == pytest.approx(2 / 3)
    assert figures["recall"].value == pytest.approx(2 / 4)
    assert figures["recall at 90%"].value == pytest.approx(1 / 4)
    assert figures["best F1"].value == pytest.approx(4 / 7)


def calibrated(pages, each):
    draw = np.random.default_rng(1)
    scores = draw.uniform(0.5, 1, pages * each)
    rows = [row(str(at // each), int(draw.random() < score), at) for at, score in enumerate(scores)]
    return Tally.of(rows, scores, {str(page): each for page in range(pages)})


def test_the_threshold_leaves_a_margin_that_shrinks_with_more_pages():
    # Calibrated scores, uniform up to 1, are 90% precise from 0.8.
    assert 0.8 <= starter_threshold(calibrated(2000, 5)) < starter_threshold(calibrated(100, 5))


def test_a_few_lucky_rows_give_no_threshold():
    rows = [row(str(page), 1) for page in range(20)]
    assert starter_threshold(Tally.of(rows, [0.99] * 20, {each.page: 1 for each in rows})) is None
