"""An export as a response."""

import tempfile
from collections.abc import Callable
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.http import FileResponse
from django.utils.text import slugify

from relations.rdf.metadata import stored_metadata
from relations.rdf.write.files import MEDIA_TYPES
from review.queue.blindness import note_full_look


def attachment(user: User, version: str, suffix: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    note_full_look(user)
    # Written whole before any of it is sent, so that a failure cannot pass for a shorter ontology.
    file = tempfile.TemporaryFile(dir=settings.HOME)  # noqa: SIM115 - the response closes it
    try:
        write(file)
    except BaseException:
        file.close()
        raise
    file.seek(0)
    name = f"{slugify(stored_metadata().title)[:80] or 'ontology'}{version}{suffix}"
    return FileResponse(file, as_attachment=True, filename=name, content_type=MEDIA_TYPES[suffix])
