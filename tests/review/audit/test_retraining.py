import random

import pytest

from classifiers.models import ModelVersion
from classifiers.scoring.correction import Example, corrected, fit, try_out
from classifiers.scoring.versions import active_model, follow_parser, score_evidence
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.models import retrain, use_model
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.models import Status, Triple
from review.audit.retraining import examples_of, teaching_triples
from review.models import Vote
from tests.support.lanes import always, make_lane, never, report, vote, with_status


def statement(score, pattern=""):
    words = {"subject_text": "a", "object_text": "b", "subject_is_topic": False}
    return {**words, "starter_score": score, "pattern": pattern, "lane": "isa", "relation": "isa"} | {
        "proposers": [],
        "reasons": {},
    }


def simulated(count, seed, bad_pattern=False):
    lots = random.Random(seed)
    rows = [statement(lots.uniform(0.1, 0.9), lots.choice("xy")) for _ in range(count)]
    chances = [0.05 if bad_pattern and row["pattern"] == "x" else row["starter_score"] for row in rows]
    return [Example(n, f"page {n // 3}", row, lots.random() < chances[n]) for n, row in enumerate(rows)]


def test_no_votes_leave_the_starters_score():
    assert corrected(fit([]), statement(0.73456)) == 0.73456


def test_one_vote_moves_a_score_only_a_little():
    assert 0.6 < corrected(fit([Example(1, "", statement(0.8), False)]), statement(0.8)) < 0.8


def test_a_bad_pattern_is_learnt():
    judged = simulated(300, 0, bad_pattern=True)
    weights = fit(judged)
    assert corrected(weights, statement(0.7, "x")) < 0.3 < 0.5 < corrected(weights, statement(0.7, "y"))
    assert try_out(judged, set()).is_better


def test_noise_is_rarely_taken_for_a_gain():
    assert sum(try_out(simulated(100, seed), set()).is_better for seed in range(20)) <= 2


@pytest.fixture
def taught(annotator):
    """People reject what one pattern finds, and accept what another does."""
    good, bad = make_lane(200, pattern="good"), make_lane(200, seed=1, pattern="bad")
    vote(annotator, good[::4], always, Vote.Purpose.QUEUE)
    vote(annotator, bad[::4], never, Vote.Purpose.QUEUE)
    return good, bad


def scores():
    return list(Triple.objects.order_by("pk").values_list("score", "status"))


def test_only_verdicts_read_outside_the_audit_teach(annotator):
    triples = make_lane(100)
    for at, purpose in enumerate(["queue", "import", "audit", "bulk", "added"]):
        vote(annotator, triples[at : at + 1], always, purpose)
    vote(annotator, triples[2:3], never, "queue")
    assert with_status(Status.AUTO_ACCEPTED).exists()
    assert [each.triple for each in examples_of(teaching_triples())] == [triples[0].pk, triples[1].pk]
    assert "needs 30" in str(retrain(None, Progress())) and ModelVersion.objects.count() == 1


def test_better_model_is_adopted_with_stale_thresholds_and_rolls_back(taught):
    good, bad = taught
    Triple.objects.update(outdated=True)
    settle()
    starter, before = active_model(), scores()
    accepted = Triple.objects.filter(lane="isa", score__gte=report().score).count()
    assert retrain(None, Progress()).adopted and active_model() != starter
    assert Triple.objects.get(pk=bad[101].pk).score < 0.5 < Triple.objects.get(pk=good[101].pk).score
    assert report().standing == "stale"
    assert Triple.objects.filter(lane="isa", score__gte=report().score).count() == pytest.approx(accepted, abs=3)
    assert not with_status(Status.AUTO_ACCEPTED).filter(evidence__pattern="bad").exists()
    use_model(None, starter.pk, Progress())
    assert scores() == before and (report().score, report().standing) == (0.9, "starter")


def test_a_threshold_is_not_carried_down_to_what_the_new_model_thinks_wrong(taught):
    active_model().thresholds.get_or_create(lane="isa")[0].put("accept", 0.55, "manual")
    assert retrain(None, Progress()).adopted
    assert (report().score, report().standing) == (0.5, "manual")


def test_training_again_finishes_an_adoption_that_was_killed(taught, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ontology_builder.services.models.settle", lambda: None)
        retrain(None, Progress())
    bad = Triple.objects.filter(pk=taught[1][101].pk)
    assert bad.get().score > 0.7
    retrain(None, Progress())
    assert bad.get().score < 0.5


def test_the_same_votes_do_not_make_a_second_model(taught):
    assert retrain(None, Progress()).adopted
    assert not retrain(None, Progress()).adopted and ModelVersion.objects.count() == 2


def test_later_evidence_is_scored_by_the_active_model(taught):
    retrain(None, Progress())
    late = make_lane(1, starter=None, lowest=0.8, pattern="bad")[0]
    score_evidence()
    assert late.evidence.get().score < 0.6 and late.evidence.get().starter_score == 0.8


def test_another_parser_starts_with_no_thresholds_and_the_first_keeps_its_own(db, settings):
    first = active_model()
    assert not follow_parser()
    settings.PARSER = "stanza"
    assert follow_parser() and not active_model().thresholds.exists()
    with pytest.raises(UserError, match="spacy parser"):
        use_model(None, first.pk, Progress())
    settings.PARSER = "spacy"
    assert follow_parser() and active_model() == first
