"""SPARQL for a person, who must not learn from it what the pages keep from them."""

from importlib.metadata import version
from pathlib import Path

from django.contrib.auth.models import User
from django.db.models import Count, Max, Sum

from relations.lib.garbage import no_garbage_collection
from relations.lib.snapshot import consistent_read
from relations.models import Job, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.rdf.metadata import Metadata, stored_metadata
from relations.rdf.query.running import Query, Results, run_query
from relations.rdf.query.stores import accepted_statements, released_statements, store_of
from relations.rdf.releases import release_named
from review.models import Change, Vote
from review.queue.blindness import Viewer, note_full_look


def sparql(user: User | None, query: Query, release: str | None = None) -> Results:
    query.check()
    return run_query(query, *(_accepted(user) if release is None else _released(user, release)))


def _accepted(user: User | None) -> tuple[Path, Metadata]:
    veiled = frozenset(Viewer(user).veiled if user else ())
    with consistent_read():
        metadata = stored_metadata()
        state = _state(), metadata, sorted(veiled)
        with no_garbage_collection():
            return store_of(state, lambda: accepted_statements(metadata, veiled)), metadata


def _released(user: User | None, name: str) -> tuple[Path, Metadata]:
    release = release_named(name)
    if user:
        note_full_look(user)
    store = store_of((release.name, release.created), lambda: released_statements(release))
    return store, Metadata(base_iri=release.base_iri)


def _state() -> tuple:
    """Terms change only by a curator's change, a job or a vote, and facts by their status."""
    accepted = Triple.objects.filter(status__in=IN_ONTOLOGY).values_list("status").order_by("status")
    return (
        list(accepted.annotate(Count("pk"), Sum("pk"))),
        list(Job.objects.values_list("state").order_by("state").annotate(Count("pk"), Max("created"))),
        *(list(model.objects.order_by("-pk").values_list("created")[:1]) for model in (Change, Vote)),
        version("ontology-builder"),
    )
