"""Carries uploaded files to the worker that reads them, through the database."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone

from relations.lib.errors import UserError
from relations.models import Job, UploadPart

PART_BYTES = 2**20
KEPT_FOR = timedelta(days=7)


def attach(job: Job, files: Sequence[UploadedFile]) -> None:
    # A job that failed keeps its files for a retry, but not for ever.
    UploadPart.objects.filter(job__created__lt=timezone.now() - KEPT_FOR).exclude(job__state__in=Job.OPEN).delete()
    for number, file in enumerate(files):
        file.seek(0)
        while content := file.read(PART_BYTES):
            UploadPart.objects.create(job=job, file_number=number, content=content)


@contextmanager
def unpacked(job: Job, names: Sequence[str]) -> Iterator[list[str]]:
    """Gives the paths of the job's files. Each keeps its name, which is the title of a document in a text file."""
    if not job.upload_parts.exists():
        raise UserError("The upload is no longer kept. Send it again.")
    for left_by_a_kill in settings.HOME.glob(f"upload-{job.pk}_*"):
        shutil.rmtree(left_by_a_kill)
    with tempfile.TemporaryDirectory(dir=settings.HOME, prefix=f"upload-{job.pk}_") as folder:
        paths = [Path(folder, str(number), Path(name).name) for number, name in enumerate(names)]
        for number, path in enumerate(paths):
            path.parent.mkdir()
            parts = job.upload_parts.filter(file_number=number).order_by("pk").values_list("content", flat=True)
            with path.open("wb") as file:
                file.writelines(parts.iterator(chunk_size=4))
        try:
            yield [str(path) for path in paths]
        except UserError as error:
            raise UserError(without_folders(str(error))) from None


def without_folders(message: str) -> str:
    """Names uploaded files as their sender knows them."""
    return re.sub(re.escape(str(settings.HOME / "upload-")) + r"\w+[\\/]\d+[\\/]", "", message)
