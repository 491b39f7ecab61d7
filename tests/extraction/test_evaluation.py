import numpy as np
import pytest

from classifiers.evaluation.curves import accuracy_by_coverage, calibration, coverage_at_accuracy
from classifiers.evaluation.experiments import Experiments
from classifiers.training import corpus
from classifiers.training.held_out import load_scores, save_scores
from relations.errors import UserError
from review.evaluation import evaluate_on_votes
from review.votes import cast
from tests.factories import make_triple


def test_accuracy_falls_as_less_confident_predictions_are_covered():
    scores, labels = np.array([0.9, 0.2, 0.6, 0.45]), np.array([1, 0, 0, 0])
    assert accuracy_by_coverage(scores, labels)[1] == pytest.approx([1, 1, 2 / 3, 3 / 4])
    assert coverage_at_accuracy(scores, labels, 0.9) == 2 / 4


def test_calibration_error_weighs_each_bin_by_its_size():
    scores, labels = np.array([0.25, 0.25, 0.25, 1.0]), np.array([1.0, 1, 0, 1])
    assert calibration(scores, labels).expected_error == pytest.approx(3 / 4 * (2 / 3 - 1 / 4))


def test_the_model_is_measured_on_the_teams_verdicts(annotator):
    with pytest.raises(UserError, match="Review some first"):
        evaluate_on_votes()
    for name, score, verdict in (("Zed", 0.6, "accept"), ("Ant", 0.6, "reject"), ("Gnu", 0.2, "reject")):
        cast(annotator, make_triple(name, "isa", "editor", score), verdict)
    report = evaluate_on_votes()
    assert report.tables[0].rows[0]["accuracy"] == pytest.approx(2 / 3)
    assert all(picture.startswith(b"\x89PNG") for picture in report.plots.values())


def test_a_folder_that_is_no_corpus_is_refused(command, tmp_path):
    result = command("evaluate", tmp_path)
    assert result.returncode == 1
    assert "has no gold/train.jsonl" in result.stderr


def test_stored_tagger_scores_come_back_as_they_were(tmp_path):
    pages = load_scores()[:5]
    save_scores(pages, tmp_path / "scores.npz")
    for before, after in zip(pages, load_scores(tmp_path / "scores.npz"), strict=True):
        assert after.links == before.links
        assert np.array_equal(after.starts, before.starts)


def test_the_experiments_run_and_the_default_model_beats_the_first_recipe(shared, monkeypatch):
    def first_pages(load):
        return lambda *arguments: load(*arguments)[:60]

    for name in ("load_gold", "load_extra", "load_scores"):
        monkeypatch.setattr(corpus, name, first_pages(getattr(corpus, name)))
    report = Experiments(shared, "", lambda step: None).report()
    best_f1 = {row[""]: row["best F1"].value for table in report.tables[:4] for row in table.rows}
    assert best_f1["The default model"] > best_f1["The first paper's recipe"] + 0.1
    assert "| random forest |" in str(report)
    assert len(report.plots) == 3
