import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, binomtest

from classifiers.statistics.certification import (
    LAST_LOOK,
    Sample,
    binomial_cdf,
    labels_needed,
    make_plan,
    wilson_interval,
)

EVEN = [n / 10_000 for n in range(5000, 10_000)]


@given(st.integers(0, 1600), st.floats(0, 1), st.floats(0.01, 0.5))
def test_binomial_agrees_with_scipy(n, share, rate):
    assert binomial_cdf(int(n * share), n, rate) == pytest.approx(binom.cdf(int(n * share), n, rate), abs=1e-9)


@pytest.mark.parametrize(("target", "needed"), [(0.9, [29, 46, 61, 103]), (0.95, [59, 93, 124, 208])])
def test_labels_needed_are_the_exact_binomials(target, needed):
    assert [labels_needed(errors, target) for errors in (0, 1, 2, 5)] == needed


@pytest.mark.parametrize(("right", "n"), [(0, 10), (10, 10), (183, 200)])
def test_interval_agrees_with_scipy(right, n):
    assert wilson_interval(right, n) == pytest.approx(binomtest(right, n).proportion_ci(method="wilson"), abs=1e-4)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30), st.integers(1, 300), st.floats(0.5, 0.99))
def test_looks_share_five_percent_and_cuts_count_what_they_cover(scores, copies, target):
    scores = sorted([round(score, 4) for score in scores] * copies)
    plan = make_plan(scores, target)
    assert sum(plan.looks.values()) == pytest.approx(0.05)
    assert max(plan.looks) == min(plan.pool, LAST_LOOK)
    assert all(covered == sum(score >= cut for score in scores) > 0 for cut, covered in plan.cuts)


def test_pool_holds_whatever_is_decided_now():
    assert make_plan(EVEN, 0.9).cuts[-1][0] > 0.7
    assert make_plan(EVEN, 0.9, in_force=0.6).cuts[-1][0] == 0.6


def test_nothing_is_tested_between_looks():
    plan = make_plan(EVEN, 0.9)
    perfect = [(0.99, True)] * 199
    assert plan.certified(perfect[:99]) == []
    assert len(plan.certified(perfect[:100])) == len(plan.certified(perfect)) == 1


def test_sequence_stops_at_its_first_failure():
    plan = make_plan(EVEN, 0.9)
    judged = [(0.99, False)] * 12 + [(0.99, True)] * 88 + [(plan.cuts[-1][0], True)] * 300
    assert Sample(judged).covered(0) == (12, 400)
    assert plan.certified(judged) == []


def test_a_lane_just_under_its_target_is_rarely_certified():
    plan, lots = make_plan(EVEN, 0.9), random.Random(1)
    runs = [[(score, lots.random() < 0.899) for score in lots.sample(EVEN[-plan.pool :], 1600)] for _ in range(300)]
    assert sum(bool(plan.certified(run)) for run in runs) <= 0.05 * len(runs)
