import pytest

from relations.lib.errors import UserError
from review.audit.evaluation import evaluate_on_votes
from review.decisions.votes import cast
from tests.support.factories import make_triple


def test_the_model_is_measured_on_the_teams_verdicts(annotator):
    with pytest.raises(UserError, match="Review some first"):
        evaluate_on_votes()
    for name, score, verdict in (("Zed", 0.6, "accept"), ("Ant", 0.6, "reject"), ("Gnu", 0.2, "reject")):
        cast(annotator, make_triple(name, "isa", "editor", score), verdict)
    report = evaluate_on_votes()
    assert report.tables[0].rows[0]["accuracy"] == pytest.approx(2 / 3)
    assert all(picture.startswith(b"\x89PNG") for picture in report.plots.values())
