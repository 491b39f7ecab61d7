"""Extracts the pending documents. A batch is stored whole or not at all, so a killed run goes on where it stopped."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from classifiers.scoring import starter
from classifiers.scoring.patterns import current_recipe
from classifiers.scoring.versions import follow_parser, read_by_earlier_model
from ontology_builder.pipeline.loading import work_for
from ontology_builder.pipeline.pool import PASSAGES_WORTH_A_PROCESS, Batch, Outcome, Pool, extract_batch
from ontology_builder.pipeline.progress import Progress
from ontology_builder.pipeline.readers import begin_with_this_reader, may_help
from relations.language.parsers import check_installed
from relations.lib.locks import lock
from relations.models import Document, Job, Passage, Setting
from relations.proposers.storing import store_extracted
from relations.sources.storing import STORING
from relations.values.findings import Extracted

STAGE = "Extracting"
BATCH = 32  # document ids: about a second of work, if they are leads

_pool = Pool()


def pending_documents() -> QuerySet[Document]:
    return Document.objects.filter(pending=True)


@contextmanager
def models_loading() -> Iterator[None]:
    """Lets the first processes load their models while the caller reads its sources."""
    with closing(_pool):
        if settings.PROCESSES > 1 and not settings.REDIS_URL:
            _pool.grow(2, current_recipe())
        yield


def extract_pending(progress: Progress) -> None:
    check_installed(settings.PARSER)  # before the workspace is switched to it
    _reopen_documents()
    total = pending_documents().count()
    if not total:
        return
    if progress.job:
        begin_with_this_reader(progress.job)
    with closing(_with_workers() if settings.REDIS_URL else _with_processes(progress)) as steps:
        for _ in steps:
            done = max(total - pending_documents().count(), 0)
            progress.show(STAGE, done, total)
    progress.show(STAGE, total, total)
    for title, fault in Document.objects.exclude(fault="").values_list("title", "fault"):
        progress.warn(f"Skipped the page {title!r}, which could not be extracted: {fault}")


def help_extracting() -> None:
    """What a Celery worker does for another worker's job."""
    if not all(map(may_help, extracting_jobs())):
        return
    for _ in _unclaimed_batches():
        if not extracting_jobs().exists():
            return


def extracting_jobs() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.RUNNING, stage=STAGE)


@lock(STORING)
@transaction.atomic
def _reopen_documents() -> None:
    floor = Setting.read("candidate_floor", None)
    if floor != settings.CANDIDATE_FLOOR:
        Setting.write("candidate_floor", settings.CANDIDATE_FLOOR)
    if follow_parser() or floor not in (None, settings.CANDIDATE_FLOOR):
        Document.objects.update(pending=True, read_by="")
    read_by_earlier_model().filter(pending=True).update(pending=False)
    Document.objects.exclude(fault="").update(pending=True, fault="")


def _with_processes(progress: Progress) -> Generator[None, None, None]:
    """Yields whenever progress may have been made."""
    with progress.turn_at("extraction"), closing(_pool):
        while count := pending_documents().count():
            if settings.PROCESSES > 1:
                passages = count + Passage.objects.filter(document__pending=True).count()
                _pool.grow(min(settings.PROCESSES, passages // PASSAGES_WORTH_A_PROCESS + 1), current_recipe())
            yield
            loaded = (_load(_documents_of(number)) for number in _pending_batch_numbers())
            for batch, outcomes in _pool.map(part for each in loaded for part in each.parts()):
                _store(batch, outcomes)
                yield


def _with_workers() -> Generator[None, None, None]:
    while pending_documents().exists():
        yield
        yield from _unclaimed_batches()
        # What is left is in other workers' hands. If one of them dies, its batch is free in the next round.
        time.sleep(0.1)


def _unclaimed_batches() -> Iterator[None]:
    for number in _pending_batch_numbers():
        with lock(f"batch-{number % 256}", wait=0) as taken:
            for part in _load(_documents_of(number)).parts() if taken else ():
                _store(part, extract_batch(part))
        yield


def _pending_batch_numbers() -> Iterator[int]:
    number = -1
    ids = pending_documents().order_by("pk").values_list("pk", flat=True)
    while (first := ids.filter(pk__gte=(number + 1) * BATCH).first()) is not None:
        number = first // BATCH
        yield number


def _documents_of(number: int) -> QuerySet[Document]:
    return pending_documents().filter(pk__gte=number * BATCH, pk__lt=(number + 1) * BATCH)


def _load(documents: QuerySet[Document]) -> Batch:
    return Batch(current_recipe(), work_for(documents))


@lock(STORING)
@transaction.atomic
def _store(batch: Batch, outcomes: Sequence[Outcome]) -> None:
    # A document whose text, candidates or patterns changed during its extraction must stay pending.
    now = _load(Document.objects.filter(pk__in=batch.documents).select_for_update())
    if now.recipe != batch.recipe:
        return
    extracted = {}
    for (pk, work), outcome in zip(batch.documents.items(), outcomes, strict=True):
        if now.documents.get(pk) != work:
            continue
        if isinstance(outcome, str):
            Document.objects.filter(pk=pk).update(fault=outcome)
        extracted[pk] = Extracted([], {}) if isinstance(outcome, str) else outcome
    store_extracted(extracted, starter.fingerprint())
