from training.experiments.papers import Experiments
from training.maxent import corpus
from training.maxent.held_out import load_scores, save_scores


def test_stored_tagger_scores_come_back_as_they_were(tmp_path):
    pages = load_scores()[:5]
    save_scores(pages, tmp_path / "scores.npz")
    assert load_scores(tmp_path / "scores.npz") == pages and all(pages)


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
