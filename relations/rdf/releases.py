"""Named releases. Each keeps the statements that it was published with, whatever changes later."""

import gzip
import io
import json
import math
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import IO

from django.db import transaction
from django.db.models import QuerySet
from pyoxigraph import RdfFormat, Triple, parse

from relations.lib.bulk import insert_rows
from relations.lib.errors import UserError
from relations.lib.garbage import no_garbage_collection
from relations.lib.locks import terms_lock
from relations.lib.replacing import check_writable, replacing
from relations.lib.snapshot import consistent_read
from relations.models import Release, ReleasedName, Term
from relations.rdf.differences import Difference, Outline, difference, outline
from relations.rdf.metadata import Metadata, completed, store_metadata, stored_metadata
from relations.rdf.write.contents import Ontology, Options
from relations.rdf.write.files import DEFAULTS, Report
from relations.rdf.write.loading import load_ontology, quoted_facts
from relations.rdf.write.statements import blocks
from relations.rdf.write.syntaxes import SYNTAXES, write_rdf

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
NOTHING: Outline = {"terms": {}, "facts": []}


def releases() -> QuerySet[Release]:
    """Newest first, without their large fields."""
    return Release.objects.defer("statements", "outline", "changes").order_by("-pk")


def like(people_only: bool) -> QuerySet[Release]:
    """Those that a release of this kind is compared with."""
    return releases().filter(people_only=people_only)


def release_named(name: str) -> Release:
    if NAME.fullmatch(name) and (release := releases().filter(name=name).first()):
        return release
    known = ", ".join(releases().values_list("name", flat=True)) or "none yet"
    raise UserError(f"There is no release named {name!r}. Releases: {known}.")


def make_release(
    name: str, options: Options = DEFAULTS, metadata: Metadata | None = None, wait: float = math.inf
) -> tuple[Release, Report]:
    if not NAME.fullmatch(name):
        raise UserError(f"{name!r} cannot name a release. Use up to 64 letters, digits, dots and dashes, as in 1.0.")
    # The lock keeps a merge or a build from removing a term between its export and the record of its IRI.
    with terms_lock(wait):
        if Release.objects.filter(name__iexact=name).exists():
            raise UserError(f"There is already a release named {name}, and a release never changes. Use a new name.")
        metadata = metadata or stored_metadata()
        release, ontology = _freeze(name, options, metadata)
        with transaction.atomic():
            release.save()
            _record_names(ontology)
            store_metadata(metadata)  # or the next export would drop the IRIs just published
    return release, Report.of(ontology)


@no_garbage_collection()
def _freeze(name: str, options: Options, metadata: Metadata) -> tuple[Release, Ontology]:
    version_iri = f"{metadata.ontology_iri}/releases/{name}"
    statements = io.BytesIO()
    with consistent_read(), gzip.GzipFile(fileobj=statements, mode="wb", compresslevel=1, mtime=0) as file:
        ontology = load_ontology(options, metadata)
        if not ontology.facts:
            raise UserError("There is nothing to release: no triple has been accepted.")
        content = blocks(
            ontology, quoted_facts(ontology.facts, options), completed(metadata), options, (name, version_iri)
        )
        write_rdf(content, file, ".nt", metadata)  # type: ignore[arg-type]
        state = outline(ontology, options.people_only)
    changes = difference(_last_outline(options), state)
    release = Release(
        name=name,
        people_only=options.people_only,
        base_iri=metadata.base_iri,
        version_iri=version_iri,
        terms=len(ontology.entries),
        facts=len(ontology.facts),
        statements=statements.getvalue(),
        outline=_packed(state),
        changes=_packed(vars(changes)),
        summary=str(changes),
    )
    return release, ontology


def _record_names(ontology: Ontology) -> None:
    known = set(ReleasedName.objects.values_list("slug", flat=True))
    fresh = (entry for entry in ontology.entries if entry.name not in known and not entry.imported_iri)
    kinds = {True: Term.Kind.CLASS.value, False: Term.Kind.INDIVIDUAL.value}
    rows = [(entry.id, entry.slug, entry.label, kinds[entry.is_class]) for entry in fresh]
    insert_rows(ReleasedName, ("term", "slug", "label", "kind"), rows)


def _packed(data: object) -> bytes:
    return gzip.compress(json.dumps(data).encode(), compresslevel=1, mtime=0)


def _last_outline(options: Options) -> Outline:
    last = like(options.people_only).first()
    return json.loads(gzip.decompress(last.outline)) if last else NOTHING


def previous(release: Release) -> Release | None:
    return like(release.people_only).filter(pk__lt=release.pk).first()


def changes_in(release: Release) -> Difference:
    return Difference(**json.loads(gzip.decompress(release.changes)))


def preview(options: Options = DEFAULTS) -> tuple[Difference, Report]:
    """What a release made now would change, and what it would leave out."""
    with consistent_read():
        ontology = load_ontology(options, stored_metadata())
        return difference(_last_outline(options), outline(ontology, options.people_only)), Report.of(ontology)


def check_release_target(path: Path) -> None:
    _check_syntax(path.suffix.lower())
    check_writable(path)


def _check_syntax(suffix: str) -> None:
    if suffix not in SYNTAXES:
        raise UserError(f"A release is an ontology: export it as one of {', '.join(SYNTAXES)}.")


def export_release(release: Release, path: Path) -> Report:
    check_release_target(path)
    with replacing(path) as file:
        return write_release(release, file, path.suffix.lower())


def write_release(release: Release, file: IO[bytes], suffix: str) -> Report:
    _check_syntax(suffix)
    runs = (list(run) for _, run in groupby(statements_of(release), key=lambda statement: statement.subject))
    write_rdf(runs, file, suffix, Metadata(base_iri=release.base_iri))
    return Report(release.facts, release.terms)


def statements_of(release: Release) -> Iterator[Triple]:
    with gzip.GzipFile(fileobj=io.BytesIO(release.statements)) as frozen:
        yield from (quad.triple for quad in parse(frozen, RdfFormat.N_TRIPLES))  # type: ignore[arg-type]
