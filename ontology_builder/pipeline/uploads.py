"""Carries uploaded files to the worker that reads them, through the database."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from relations.errors import UserError
from relations.models import Job, UploadPart

PART_BYTES = 2**20


def attach(job: Job, files: Sequence[UploadedFile]) -> None:
    for number, file in enumerate(files):
        file.seek(0)
        while content := file.read(PART_BYTES):
            UploadPart.objects.create(job=job, file_number=number, content=content)


@contextmanager
def unpacked(job: Job, names: Sequence[str]) -> Iterator[list[str]]:
    """Gives the paths of the job's files. Each keeps its name, which is the title of a page in a text file."""
    with tempfile.TemporaryDirectory(dir=settings.HOME, prefix="upload-") as folder:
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
