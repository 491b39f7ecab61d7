"""Indexed copies of the plain form, in the workspace's folder. They are only a cache."""

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from django.conf import settings
from filelock import FileLock
from pyoxigraph import BlankNode, Quad, Store, Triple

from relations.models import Release
from relations.rdf.metadata import Metadata, completed
from relations.rdf.releases import statements_of
from relations.rdf.vocabulary import OWL
from relations.rdf.write.contents import Options, Style
from relations.rdf.write.loading import load_ontology, quoted_facts
from relations.rdf.write.statements import blocks
from relations.values.documents import digest

KEPT = 6


def store_of(state: object, statements: Callable[[], Iterable[Triple]]) -> Path:
    """`state` must differ whenever the statements do."""
    stores = settings.HOME / "sparql"
    store = stores / digest(repr(state))
    if not store.exists():
        with FileLock(settings.HOME / "locks" / "sparql"):
            if not store.exists():
                _make(store, statements())
    os.utime(store)
    return store


def _make(store: Path, statements: Iterable[Triple]) -> None:
    store.parent.mkdir(exist_ok=True)
    for old in sorted(store.parent.iterdir(), key=lambda it: it.stat().st_mtime, reverse=True)[KEPT - 1 :]:
        shutil.rmtree(old, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(dir=store.parent))
    Store(draft).bulk_extend(Quad(*each) for each in statements)
    draft.rename(store)


def accepted_statements(metadata: Metadata, veiled: frozenset[int]) -> Iterator[Triple]:
    """With no provenance, which would show scores to those who judge. Call it inside one `consistent_read`."""
    options = Options(Style.PLAIN, provenance=False, whole=True, veiled=veiled)
    ontology = load_ontology(options, metadata)
    for block in blocks(ontology, quoted_facts(ontology.facts, options), completed(metadata), options):
        yield from block


def released_statements(release: Release) -> Iterator[Triple]:
    """A release is frozen as OWL, so each restriction is turned back into the triple that it stands for."""
    owners, restrictions = {}, defaultdict[BlankNode, dict](dict)
    for statement in statements_of(release):
        subject, predicate, object = statement
        if isinstance(subject, BlankNode):
            if predicate in (OWL.onProperty, OWL.someValuesFrom, OWL.hasValue):
                restrictions[subject][predicate == OWL.onProperty] = object
        elif isinstance(object, BlankNode):
            owners[object] = subject
        else:
            yield Triple(subject, predicate, OWL.AnnotationProperty) if object == OWL.ObjectProperty else statement
    yield from (Triple(owner, restrictions[node][True], restrictions[node][False]) for node, owner in owners.items())
