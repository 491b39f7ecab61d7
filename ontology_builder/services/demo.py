"""The bundled sample and its login. Neither is ever added to a workspace that holds anything else."""

from collections.abc import Iterator

from django.contrib.auth.models import User

from relations.models import Document, ImportedOntology, Setting
from relations.sources.options import Entry, SourceOptions
from relations.sources.reading import SAMPLE, read_sources
from relations.values.documents import Identity, SourceDocument
from review.accounts.people import add_user, new_password, reset_password
from review.models import Vote

USERNAME = "demo"
SAMPLE_FILES = [str(path) for path in sorted(SAMPLE.glob("*.xml"))]


def holds_other_work() -> bool:
    sample = {entry.identity for entry in _sample() if isinstance(entry, SourceDocument)}
    if any(Identity(*stored) not in sample for stored in Document.objects.values_list("source", "key").iterator()):
        return True
    others = User.objects.exclude(pk=Setting.read("demo_user", 0))
    return others.exists() or ImportedOntology.objects.exists() or Vote.objects.exists()


def is_built() -> bool:
    return Setting.read("demo", "") == "built"


def mark_built() -> None:
    Setting.write("demo", "built")


def new_login() -> str | None:
    """The demo admin's password, if there is one to give. Only a hash is stored, so each start makes a new one."""
    password = new_password()
    if User.objects.filter(username=USERNAME, is_active=True, pk=Setting.read("demo_user", 0)).exists():
        reset_password(USERNAME, password)
    elif is_built() and not User.objects.exists():
        Setting.write("demo_user", add_user(USERNAME, password, admin=True).pk)
    else:
        return None
    return password


def _sample() -> Iterator[Entry]:
    return read_sources(SAMPLE_FILES, SourceOptions(), lambda note: None)
