"""The workspace's model versions, and the scores that they give to stored evidence."""

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

from classifiers.models import ModelVersion, Side, Threshold
from classifiers.scoring import starter
from classifiers.scoring.correction import FIELDS, corrected
from relations.core.choice import workspace_core
from relations.models import Document, Evidence, Origin, Triple
from relations.values.vocabulary import CURATED_LANES

BATCH = 2000


def active_model() -> ModelVersion:
    # The gate asks on every vote, and has no use for the large fields.
    return ModelVersion.objects.filter(active=True).only("parser", "starter").first() or _install_starter()


@transaction.atomic
def follow_parser() -> bool:
    """Switches to the latest model for the configured parser. True means that every document needs extracting again."""
    if active_model().parser == settings.PARSER:
        return False
    if (
        earlier := ModelVersion.objects.filter(parser=settings.PARSER, starter=starter.fingerprint())
        .order_by("pk")
        .last()
    ):
        switch_to(earlier)
    else:
        ModelVersion.objects.update(active=False)
        _install_starter()
    return True


@transaction.atomic
def switch_to(model: ModelVersion) -> None:
    """The next settling brings scores and statuses in line, also after a crash."""
    ModelVersion.objects.filter(active=True).update(active=False)
    ModelVersion.objects.filter(pk=model.pk).update(active=True)


def lock_thresholds() -> None:
    """Until the transaction ends. Otherwise a re-gating that read them earlier could undo a change."""
    list(ModelVersion.objects.select_for_update(no_key=True).order_by("pk").values("pk")[:1])


def machine_evidence() -> QuerySet[Evidence]:
    """What a correction scores. Backbone links, fields and categories have no text for it to read."""
    return Evidence.objects.filter(origin=Origin.TEXT).exclude(lane__in=CURATED_LANES)


def score_evidence() -> None:
    """Scores the evidence that the active model has not, and marks its triples as outdated."""
    if not ModelVersion.objects.exclude(correction={}).exists():
        return
    model = active_model()
    stamp = model.pk if model.correction else 0
    due = machine_evidence().exclude(scored_by=stamp).order_by("pk").values("pk", "triple", *FIELDS)
    # Django's bulk_update builds one CASE for each row, which is many times slower.
    update = f"UPDATE {Evidence._meta.db_table} SET score = %s, scored_by = %s WHERE id = %s"
    last = 0
    while rows := list(due.filter(pk__gt=last)[:BATCH]):
        scores = [(corrected(model.correction, row), stamp, row["pk"]) for row in rows]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(update, scores)
            Triple.objects.filter(pk__in={row["triple"] for row in rows}).update(outdated=True)
        last = rows[-1]["pk"]


@transaction.atomic
def _install_starter() -> ModelVersion:
    model, created = ModelVersion.objects.get_or_create(
        active=True, defaults={"parser": settings.PARSER, "starter": starter.fingerprint()}
    )
    if created and model.parser == starter.PARSER:
        for lane, score in starter.starter_thresholds(bool(workspace_core())).items():
            _start_lane(model, lane, score)
    return model


def start_new_lanes() -> None:
    """Those of bodies, documents, infoboxes and categories have thresholds only once they have evidence."""
    model, scores = active_model(), starter.all_thresholds()["others"]
    missing = scores.keys() - set(model.thresholds.values_list("lane", flat=True))
    if missing and model.parser == starter.PARSER:
        stated = Evidence.objects.filter(lane__in=missing)
        for lane in sorted(missing.intersection(stated.order_by().values_list("lane", flat=True).distinct())):
            _start_lane(model, lane, scores[lane])


@transaction.atomic
def _start_lane(model: ModelVersion, lane: str, score: float) -> None:
    threshold = model.thresholds.create(lane=lane, accept_from=score, standing=Threshold.Standing.STARTER)
    if floor := starter.all_thresholds()["reject"].get(lane):
        threshold.put(Side.REJECT, floor, Threshold.Standing.STARTER)


def read_by_earlier_model() -> QuerySet[Document]:
    return Document.objects.exclude(read_by__in=("", starter.fingerprint()))


@transaction.atomic
def adopt_shipped_model() -> int:
    """Makes the documents that an earlier release read due again, and returns how many they are."""
    if not ModelVersion.objects.filter(active=True, starter=starter.fingerprint()).exists():
        ModelVersion.objects.update(active=False)
        _install_starter()
        start_new_lanes()
    return read_by_earlier_model().update(pending=True, read_by="")


def renew_starter_thresholds() -> None:
    """Those that nobody has moved. A core brings its own links and scores, and so other thresholds."""
    for lane, score in starter.starter_thresholds(bool(workspace_core())).items():
        Threshold.objects.filter(lane=lane, standing=Threshold.Standing.STARTER).update(accept_from=score)
