"""Releases and metadata, each with its line in the history."""

import math

from django.contrib.auth.models import User
from django.db import transaction

from relations.models import Release
from relations.rdf.metadata import Metadata, store_metadata
from relations.rdf.releases import make_release
from relations.rdf.write.contents import Options
from relations.rdf.write.files import Report
from review.decisions.history import record
from review.models import Action, Change


def publish_release(
    user: User | None, name: str, options: Options, metadata: Metadata | None = None, wait: float = math.inf
) -> tuple[Release, Report]:
    release, report = make_release(name, options, metadata, wait)
    record(user, Action.RELEASE, f"Released {release}")
    return release, report


@transaction.atomic
def set_metadata(user: User | None, metadata: Metadata) -> Change:
    store_metadata(metadata)
    return record(user, Action.METADATA, f"Set the metadata of “{metadata.title}”, at {metadata.base_iri}")
