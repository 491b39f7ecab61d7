"""Learns a new model version from the team's votes."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import asdict, dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, F, QuerySet, When

from classifiers.models import ModelVersion, Side, Threshold
from classifiers.scoring.correction import FIELDS, LEAST_VOTES, Example, Trial, corrected, fit, try_out
from classifiers.scoring.versions import active_model, machine_evidence, switch_to
from relations.lib.bulk import update_statistics
from relations.lib.errors import UserError
from relations.models import Status, Triple
from relations.values.odds import believed
from relations.values.vocabulary import BACKBONE, CURATED_LANES, OUTSIDE_PREFIX
from review.audit.drawing import audit_of, candidates
from review.decisions.history import record
from review.models import Action, Audit, Vote

Standing = Threshold.Standing
SAMPLED_STATEMENTS = 5000
EVEN = 0.5  # no threshold is carried past it, to decide what the new model thinks is likelier the other way
CREDENCE = Case(When(lane__startswith=OUTSIDE_PREFIX, then=0.0), default="triple__credence")


@dataclass(frozen=True)
class Retraining:
    votes: int
    trial: Trial | None
    adopted: bool
    model: ModelVersion  # the one now in use

    def __str__(self) -> str:
        if not self.trial:
            return (
                f"Kept {self.model}. Retraining needs {LEAST_VOTES} triples judged outside the audit, "
                f"and there are {self.votes}."
            )
        losses = (
            f"log loss on {self.votes:,} held-out verdicts went from "
            f"{self.trial.loss_before:.3f} to {self.trial.loss_after:.3f}"
        )
        if self.adopted:
            return f"Adopted {self.model}: {losses}."
        return f"Kept {self.model}: {losses}, which is no clear gain."


def judged_triples() -> QuerySet[Triple]:
    """Those that people read and decided."""
    # A bulk decision was not read, and an addition is always an accept.
    read = Vote.objects.filter(current=True).exclude(purpose__in=(Vote.Purpose.BULK, Vote.Purpose.ADDED))
    return candidates().filter(pk__in=read.values("triple"), status__in=(Status.ACCEPTED, Status.REJECTED))


def teaching_triples() -> QuerySet[Triple]:
    """Neither the audit nor the machine's own decisions ever teach."""
    audited = Vote.objects.filter(purpose=Vote.Purpose.AUDIT)
    return judged_triples().exclude(lane__in=(BACKBONE, *CURATED_LANES)).exclude(pk__in=audited.values("triple"))


def examples_of(triples: QuerySet[Triple]) -> list[Example]:
    """A verdict is about the triple, so its best statement stands for it."""
    evidence = machine_evidence().filter(triple__in=triples).order_by("triple", "starter_score", "pk")
    rows = evidence.values("triple", "triple__status", "document__title", *FIELDS, credence=CREDENCE)
    best = {row["triple"]: row for row in rows}
    return [
        Example(
            triple,
            row["document__title"] or row["subject_text"],
            row,
            row["triple__status"] == Status.ACCEPTED,
            row["credence"],
        )
        for triple, row in best.items()
    ]


def try_retraining(user: User | None, before_adopting: Callable[[], None]) -> Retraining:
    """Adopts the new model if it is clearly better. The caller holds `terms_lock`, and scores with it afterwards."""
    update_statistics()  # the votes may have been imported a moment ago
    present, judged = active_model(), examples_of(teaching_triples())
    if len(judged) < LEAST_VOTES:
        return Retraining(len(judged), None, False, present)
    trial = try_out(judged, set(present.trained_on))
    if not trial.is_better:
        return Retraining(len(judged), trial, False, present)
    trained_on = [each.triple for each in judged]
    model = ModelVersion(
        parser=present.parser,
        starter=present.starter,
        correction=fit(judged),
        trained_on=trained_on,
        trial=asdict(trial),
    )
    before_adopting()
    return _adopt(user, model, present, trial)


def usable_model(model_id: int) -> ModelVersion:
    model = ModelVersion.objects.filter(pk=model_id).first()
    if not model:
        known = ", ".join(map(str, ModelVersion.objects.order_by("pk").values_list("pk", flat=True)))
        raise UserError(f"There is no model {model_id}. Choose from {known}.")
    if model.parser != active_model().parser:
        raise UserError(f"Model {model_id} belongs to the {model.parser} parser, which is not in use.")
    if model.starter != active_model().starter:
        raise UserError(f"Model {model_id} belongs to an earlier release, and the pages have been read again since.")
    return model


def _adopt(user: User | None, model: ModelVersion, present: ModelVersion, trial: Trial) -> Retraining:
    scores = {lane: _old_and_new_scores(lane, model) for lane in present.thresholds.values_list("lane", flat=True)}
    with transaction.atomic():
        model.save()
        switch_to(model)
        for threshold in present.thresholds.filter(lane__in=scores):
            for side in Side.values:
                _carry_over(threshold, side, *scores[threshold.lane])
        outcome = Retraining(trial.votes, trial, True, model)
        record(user, Action.MODEL, str(outcome))
    return outcome


def _old_and_new_scores(lane: str, model: ModelVersion) -> tuple[list[float], list[float]]:
    evidence = machine_evidence().filter(lane=lane)
    stride = evidence.count() // SAMPLED_STATEMENTS + 1
    rows = list(evidence.alias(beat=F("pk") % stride).filter(beat=0).values("score", *FIELDS, credence=CREDENCE))
    old = (believed(row["score"], row["credence"]) for row in rows)
    return sorted(old), sorted(believed(corrected(model.correction, row), row["credence"]) for row in rows)


def _carry_over(threshold: Threshold, side: str, old: list[float], new: list[float]) -> None:
    """The new threshold decides as large a share as the old one, so that retraining alone lets no more through."""
    score, standing = threshold.on(side)
    before = Audit.objects.filter(threshold=threshold, side=side).first()
    if standing == Standing.UNSET and not before:
        return
    audit = audit_of(threshold.lane, side)
    if before:
        audit.target, audit.asked_until = before.target, before.asked_until if standing != Standing.CERTIFIED else 0
    if standing == Standing.CERTIFIED:
        standing = Standing.STALE
    if score is not None and old:
        audit.note = f"Carried over from {score:g} under {threshold.model}, to decide the same share of triples."
        standing = standing if standing == Standing.MANUAL else Standing.STALE
        moved = _at_same_rank(score, old, new)
        score = max(moved, min(score, EVEN)) if side == Side.ACCEPT else min(moved, max(score, EVEN))
    audit.threshold.put(side, score, standing)
    audit.save()


def _at_same_rank(score: float, old: list[float], new: list[float]) -> float:
    if score in (0, 1):
        return score
    rank = bisect_left(old, score)
    if rank == len(old):
        return max(score, min(round(new[-1] + 1e-4, 4), 1))
    return new[rank] if rank else min(score, new[0])


def carry_over_choices(earlier: ModelVersion) -> None:
    """To a new starter. A threshold means nothing under other scores, but a target does, and so does being off."""
    for old in earlier.thresholds.all():
        for side in Side.values:
            (score, standing), audit = old.on(side), Audit.objects.filter(threshold=old, side=side).first()
            if score is None and (side == Side.REJECT or standing == Standing.MANUAL):
                active_model().thresholds.get_or_create(lane=old.lane)[0].put(side, None, standing)
            if audit and side == Side.ACCEPT:
                Audit.objects.filter(pk=audit_of(old.lane, side).pk).update(target=audit.target)
