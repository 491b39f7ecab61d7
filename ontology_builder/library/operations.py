"""What each of `Workspace`'s methods does, in its process."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from ontology_builder.jobs.following import run_now
from ontology_builder.pipeline.extracting import models_loading
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services import defining, listing, workspace
from ontology_builder.services.building import add_sources
from relations.lib.batches import batches
from relations.lib.bulk import among
from relations.lib.errors import UserError
from relations.lib.snapshot import consistent_read
from relations.models import Triple
from relations.rdf.write.contents import Options, Style
from relations.rdf.write.files import export_file
from relations.sources.options import SourceOptions
from relations.values import records
from relations.values.definitions import Definition
from relations.vocabulary import relation_named
from review.decisions.vote_files import import_verdicts
from review.models import Vote

BATCH = 5000

open = workspace.prepare


def build(sources: list[str], whole: bool, url_prefix: str) -> str:
    if not sources:
        raise UserError("Give at least one source.")
    with models_loading():
        intake = add_sources(sources, SourceOptions(whole=whole, url_prefix=url_prefix), Progress(terminal=True))
        return f"{intake} {run_now('extract', 'Build from Python')}"


def add_relation(name: str, definition: dict[str, Any]) -> str:
    blank = vars(Definition(""))
    for part, value in definition.items():
        _check_among(part, blank, "part of a definition")
        if isinstance(value, str) != isinstance(blank[part], str):
            raise UserError(f"`{part}` takes {'a text' if isinstance(blank[part], str) else 'a list of texts'}.")
    change = defining.add_relation(None, name, **definition)
    return f"{change.summary}. {run_now('extract', 'Read the pages with the changed relations')}"


def triples(status: str, relation: str) -> list[records.Triple]:
    if status:
        _check_among(status, listing.STATUSES, "status")
    chosen = listing.of_status(status).filter(**{"relation": relation_named(relation)} if relation else {})
    with consistent_read():
        lots = batches(sorted(chosen.values_list("pk", flat=True)), BATCH)
        return [
            each
            for lot in lots
            for each in listing.triple_records(among(Triple.objects.order_by("pk"), "pk", lot), None)
        ]


def judge(verdicts: dict[int, str], annotator: str) -> int:
    for verdict in verdicts.values():
        _check_among(verdict, Vote.Verdict.values, "verdict")
    return import_verdicts(verdicts, annotator)


def export(path: Path, style: str, provenance: bool) -> int:
    _check_among(style, list(Style), "style")
    return export_file(path, Options(Style(style), provenance)).facts


def _check_among(value: str, known: Collection[str], what: str) -> None:
    if value not in known:
        raise UserError(f"{value!r} is no {what}. Use one of {', '.join(known)}.")
