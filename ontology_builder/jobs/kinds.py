"""What each kind of job does. Each returns a message, and gives the same result if it is killed and run again."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import Count

from ontology_builder.jobs.imports import import_ontology, remove_import
from ontology_builder.pipeline import uploads
from ontology_builder.pipeline.extracting import extract_pending
from ontology_builder.pipeline.progress import Cancelled, Progress
from ontology_builder.pipeline.reading import add_sources, refresh_pages
from ontology_builder.services.settling import settle
from relations.models import Job, Setting, Status, Triple
from relations.sources import SourceOptions


def extract(job: Job, progress: Progress) -> str:
    try:
        extract_pending(progress)
    except Cancelled:
        settle()
        raise
    progress.show("Resolving terms")
    settle()
    counts = dict(Triple.objects.filter(withdrawn="").values_list("status").annotate(Count("pk")))
    triples = ", ".join(f"{counts[status]:,} {status.label.lower()}" for status in Status if status in counts)
    return f"{job.arguments.get('pages', '')} Triples in all: {triples or 'none'}.".strip()


def fetch(job: Job, progress: Progress) -> str:
    options = _options(depth=job.arguments["depth"], max_pages=job.arguments["most"])
    return _go_on_to_extract(job, progress, add_sources(job.arguments["sources"], options, progress))


def upload(job: Job, progress: Progress) -> str:
    with uploads.unpacked(job, job.arguments["names"]) as paths:
        pages = add_sources(paths, SourceOptions(), progress)
    return _go_on_to_extract(job, progress, pages)


def refresh(job: Job, progress: Progress) -> str:
    options = _options()
    return _go_on_to_extract(job, progress, refresh_pages([options.wiki], options, progress))


def train(job: Job, progress: Progress) -> str:
    from review.audit.retraining import retrain

    progress.show("Training")
    return str(retrain())


def activate(job: Job, progress: Progress) -> str:
    from review.audit import retraining

    progress.show("Scoring")
    return retraining.activate(job.arguments["model"])


def _options(**chosen: Any) -> SourceOptions:
    """The wiki is always the operator's, whatever a job says."""
    return SourceOptions(contact=SourceOptions().contact or Setting.read("contact", ""), **chosen)


def _go_on_to_extract(job: Job, progress: Progress, pages: str) -> str:
    """The pages are stored, so a job that resumes need not read them again."""
    job.arguments = {"pages": pages}
    with transaction.atomic():
        progress.save(kind="extract", arguments=job.arguments)
        job.upload_parts.all().delete()
    return extract(job, progress)


KINDS: dict[str, Callable[[Job, Progress], str]] = {
    kind.__name__: kind for kind in (extract, fetch, upload, refresh, train, activate, import_ontology, remove_import)
}
