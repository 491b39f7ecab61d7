"""Starts the jobs that an admin asks for in the browser."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from ontology_builder.pipeline import uploads
from relations.lib.counting import some_of
from relations.models import Job, Setting


def start_fetch(
    user: User, sources: list[str], depth: int, max_pages: int, contact: str = "", whole: bool = False
) -> Job:
    if contact:
        Setting.write("contact", contact)
    titles = [unquote(source.partition(":")[2]) for source in sources]
    return Job.start(
        "fetch", f"Add {some_of(titles, 1)}", user, sources=sources, depth=depth, most=max_pages, whole=whole
    )


def start_upload(user: User, uploads: Sequence[UploadedFile], url_prefix: str, whole: bool = False) -> Job:
    names = [file.name or "" for file in uploads]
    return _start_with(
        uploads, "upload", f"Add {some_of(names, 1)}", user, names=names, url_prefix=url_prefix, whole=whole
    )


def start_import(user: User, file: UploadedFile, iri: str) -> Job:
    return _start_with([file], "import_ontology", f"Import the ontology in {file.name}", user, name=file.name, iri=iri)


@transaction.atomic
def _start_with(files: Sequence[UploadedFile], kind: str, title: str, user: User, **arguments: Any) -> Job:
    """Always a job of its own: files of one name need not be the same."""
    job = Job.objects.create(kind=kind, title=title, user=user, arguments=arguments)
    uploads.attach(job, files)
    return job
