"""The classifiers that the papers set beside the MaxEnt, on the same features and folds."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from classifiers.scoring.features import PROPOSER_GROUPS
from classifiers.scoring.maxent import MaxEnt
from training.maxent.examples import Example
from training.maxent.fitting import Columns, combined_rows, folds

LEARNERS: dict[str, Callable[[], ClassifierMixin]] = {
    "naive Bayes": GaussianNB,
    "linear SVM": lambda: make_pipeline(StandardScaler(), CalibratedClassifierCV(LinearSVC(C=0.01), cv=3)),
    "random forest": lambda: RandomForestClassifier(200, min_samples_leaf=10, random_state=0, n_jobs=-1),
}


def learner_scores(name: str, examples: Sequence[Example], text_model: MaxEnt) -> NDArray[np.float64]:
    """Out-of-fold probabilities, with this learner in the place of the combining MaxEnt."""
    rows = combined_rows(examples, text_model, PROPOSER_GROUPS)
    rows = [{**row, example.relation: 1} for row, example in zip(rows, examples, strict=True)]
    matrix = Columns(rows).shared(rows).toarray()
    scores = np.zeros(len(examples))
    for training, held_out in folds(examples):
        judged = [at for at in training if examples[at].teaches]
        fitted = LEARNERS[name]().fit(matrix[judged], [examples[at].label for at in judged])
        scores[held_out] = fitted.predict_proba(matrix[held_out])[:, 1]
    return scores
