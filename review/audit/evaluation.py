"""Measures the active model against the team's verdicts."""

import numpy as np

from classifiers.models import ModelVersion
from classifiers.scoring.versions import active_model
from classifiers.statistics.report import Report, confidence_plots, confidence_table
from relations.lib.errors import UserError
from relations.models import Status
from review.audit.retraining import judged_triples


def evaluate_on_votes() -> Report:
    model = ModelVersion.objects.get(pk=active_model().pk)
    trained_on = set(model.trained_on)
    decided = judged_triples().values_list("pk", "lane", "score", "status")
    rows = [row for pk, *row in decided if pk not in trained_on]
    if not rows:
        raise UserError(f"No triple has a verdict that {model} did not train on. Review some first.")
    lanes, scores, statuses = map(np.array, zip(*rows, strict=True))
    labels = (statuses == Status.ACCEPTED.value).astype(float)
    judged = {
        "all": (scores, labels),
        **{lane: (scores[lanes == lane], labels[lanes == lane]) for lane in sorted(set(lanes))},
    }
    note = f"On the verdicts that {model} did not train on. Only an audit proves a precision."
    return Report([confidence_table(judged, note)], confidence_plots(judged))
