import numpy as np
import pytest

from classifiers.statistics.calibration import accuracy_by_coverage, calibration, coverage_at_accuracy


def test_accuracy_falls_as_less_confident_predictions_are_covered():
    scores, labels = np.array([0.9, 0.2, 0.6, 0.45]), np.array([1, 0, 0, 0])
    assert accuracy_by_coverage(scores, labels)[1] == pytest.approx([1, 1, 2 / 3, 3 / 4])
    assert coverage_at_accuracy(scores, labels, 0.9) == 2 / 4


def test_calibration_error_weighs_each_bin_by_its_size():
    scores, labels = np.array([0.25, 0.25, 0.25, 1.0]), np.array([1.0, 1, 0, 1])
    assert calibration(scores, labels).expected_error == pytest.approx(3 / 4 * (2 / 3 - 1 / 4))
