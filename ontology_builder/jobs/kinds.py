"""What each kind of job does. Each returns a message, and gives the same result if it is killed and run again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction

from ontology_builder.pipeline import uploads
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services import building, imports, models
from ontology_builder.services.settling import settle
from relations.models import ImportedOntology, Job, Setting
from relations.sources.options import SourceOptions
from relations.sources.storing import Intake


class Kind(NamedTuple):
    run: Callable[[Job, Progress], str]
    if_cancelled: str


def extract(job: Job, progress: Progress) -> str:
    progress.save(cancellable=True)
    return f"{job.arguments.get('pages', '')} {building.extract(progress)}".strip()


def fetch(job: Job, progress: Progress) -> str:
    options = _options(
        depth=job.arguments["depth"], max_pages=job.arguments["most"], whole=job.arguments.get("whole", False)
    )
    return _go_on_to_extract(job, progress, building.add_sources(job.arguments["sources"], options, progress))


def upload(job: Job, progress: Progress) -> str:
    options = SourceOptions(
        url_prefix=job.arguments.get("url_prefix", ""), uploaded=True, whole=job.arguments.get("whole", False)
    )
    with uploads.unpacked(job, job.arguments["names"]) as paths:
        intake = building.add_sources(paths, options, progress)
    return _go_on_to_extract(job, progress, intake)


def refresh(job: Job, progress: Progress) -> str:
    options = _options()
    return _go_on_to_extract(job, progress, building.refresh_documents([options.wiki], options, progress))


def train(job: Job, progress: Progress) -> str:
    return str(models.retrain(job.user, progress))


def activate(job: Job, progress: Progress) -> str:
    return str(models.use_model(job.user, job.arguments["model"], progress))


def import_ontology(job: Job, progress: Progress) -> str:
    with uploads.unpacked(job, [job.arguments["name"]]) as (path,):
        imported = imports.add_ontology(job.user, Path(path), job.arguments["iri"], progress, uploaded=True)
    job.upload_parts.all().delete()
    return str(imported)


def remove_import(job: Job, progress: Progress) -> str:
    if job.cancellable or ImportedOntology.objects.filter(name=job.arguments["name"]).exists():
        imports.remove_ontology(job.user, job.arguments["name"], progress)
    else:  # it was killed after the removal
        settle()
    return f"Removed {job.arguments['name']}."


def catch_up(job: Job, progress: Progress) -> str:
    progress.commit()
    progress.show("Placing terms")
    settle()
    return "The tree and the queue follow the thresholds."


def _options(**chosen: Any) -> SourceOptions:
    """The wiki is always the operator's, whatever a job says."""
    return SourceOptions(contact=SourceOptions().contact or Setting.read("contact", ""), **chosen)


def _go_on_to_extract(job: Job, progress: Progress, intake: Intake) -> str:
    """The documents are stored, so a job that resumes need not read them again."""
    job.arguments = {"pages": str(intake)}
    with transaction.atomic():
        progress.save(kind="extract", arguments=job.arguments)
        job.upload_parts.all().delete()
    return extract(job, progress)


NO_DOCUMENTS = "No page was added or changed."
SAME_MODEL = "The model in use and its thresholds are as they were."
KINDS = {
    "extract": Kind(extract, "The stored pages stay, and so does what was extracted from them."),
    "fetch": Kind(fetch, NO_DOCUMENTS),
    "upload": Kind(upload, f"{NO_DOCUMENTS} The files are kept for a week, for a retry."),
    "refresh": Kind(refresh, NO_DOCUMENTS),
    "settle": Kind(catch_up, "Some terms wait for their place, until Retry or the next build."),
    "train": Kind(train, SAME_MODEL),
    "activate": Kind(activate, SAME_MODEL),
    "import_ontology": Kind(import_ontology, "Nothing was imported. The file is kept for a week, for a retry."),
    "remove_import": Kind(remove_import, "The ontology is still imported."),
}
