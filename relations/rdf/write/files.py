"""Writes an export, in the format that a file's extension names."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Self

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.lib.garbage import no_garbage_collection
from relations.lib.replacing import check_writable, replacing
from relations.lib.snapshot import consistent_read
from relations.rdf.metadata import Metadata, completed, stored_metadata
from relations.rdf.write import graphs, tables
from relations.rdf.write.contents import Ontology, Options, Style
from relations.rdf.write.loading import load_facts, load_ontology, quoted_facts
from relations.rdf.write.repairs import split_blocked
from relations.rdf.write.statements import blocks
from relations.rdf.write.syntaxes import SYNTAXES, write_rdf

TABLES = {".csv": tables.write_csv, ".jsonl": tables.write_jsonl}
GRAPHS = {".graphml": graphs.write_graphml, ".zip": graphs.write_neo4j}
MEDIA_TYPES = {suffix: syntax.media_type for suffix, syntax in SYNTAXES.items()} | {
    ".csv": "text/csv; charset=utf-8",
    ".jsonl": "application/jsonl",
    ".graphml": "application/graphml+xml",
    ".zip": "application/zip",
}
SUFFIXES = tuple(MEDIA_TYPES)
DEFAULTS = Options()


@dataclass(frozen=True)
class Report:
    facts: int
    terms: int
    left_out: list[str] = field(default_factory=list)
    relabelled: list[str] = field(default_factory=list)
    deprecated: int = 0

    @classmethod
    def of(cls, ontology: Ontology) -> Self:
        notes = ontology.faulty + ontology.blocked, ontology.relabelled
        return cls(len(ontology.facts), len(ontology.entries), *notes, sum(it.deprecated for it in ontology.entries))

    def __str__(self) -> str:
        return f"{counted(self.facts, 'triple')} and {counted(self.terms, 'term')}"


def check_target(path: Path, options: Options = DEFAULTS) -> None:
    """Fails at once where `export_file` would fail only after the work."""
    check_format(path.suffix.lower(), options)
    check_writable(path)


def check_format(suffix: str, options: Options) -> None:
    if suffix not in SUFFIXES:
        raise UserError(f"Cannot export as {suffix or 'a file with no extension'}: use {', '.join(SUFFIXES)}.")
    if options.every_status and suffix not in TABLES:
        raise UserError(f"An ontology holds only accepted triples. For every status use .csv or .jsonl, not {suffix}.")
    if options.every_status and options.people_only:
        raise UserError("Choose either every status or only what people accepted.")
    if options.every_status and options.under:
        raise UserError("Only accepted triples put a term under a class. Choose either every status or some classes.")
    if options.style != Style.OWL and suffix not in SYNTAXES:
        raise UserError(f"The {options.style} style needs an RDF format ({', '.join(SYNTAXES)}), not {suffix}.")


def export_file(path: Path, options: Options = DEFAULTS, metadata: Metadata | None = None) -> Report:
    check_target(path, options)
    with replacing(path) as file:
        return export(file, path.suffix.lower(), options, metadata)


def export(file: IO[bytes], suffix: str, options: Options = DEFAULTS, metadata: Metadata | None = None) -> Report:
    check_format(suffix, options)
    with consistent_read(), no_garbage_collection():
        write = _export_table if suffix in TABLES else _export_ontology
        return write(file, suffix, options, metadata or stored_metadata())


def _export_ontology(file: IO[bytes], suffix: str, options: Options, metadata: Metadata) -> Report:
    ontology = load_ontology(options, metadata)
    quoted = quoted_facts(ontology.facts, options)
    if suffix in GRAPHS:
        GRAPHS[suffix](graphs.graph_of(ontology.entries, quoted, metadata.base_iri, options.provenance), file)
    else:
        write_rdf(blocks(ontology, quoted, completed(metadata), options), file, suffix, metadata)
    return Report.of(ontology)


def _export_table(file: IO[bytes], suffix: str, options: Options, metadata: Metadata) -> Report:
    facts = load_facts(options, metadata)
    if options.every_status:
        facts, left_out = [fact for fact in facts if not fact.is_excluded], list[str]()
    else:
        facts, left_out = split_blocked(facts)
    TABLES[suffix](tables.rows(quoted_facts(facts, options), metadata.base_iri), file)
    return Report(len(facts), len({entry for fact in facts for entry in (fact.subject, fact.object)}), left_out)
