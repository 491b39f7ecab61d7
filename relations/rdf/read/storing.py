"""Imports an ontology, or takes one out again. Both are safe to kill and repeat; the caller settles afterwards."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import insert_rows
from relations.lib.counting import counted, some_of
from relations.lib.errors import UserError
from relations.lib.files import is_text
from relations.lib.locks import terms_lock
from relations.models import Evidence, ImportedOntology, Origin, Term, Triple
from relations.rdf.read.contents import OutsideOntology, outside_ontology
from relations.rdf.read.layer import uncover
from relations.rdf.read.matching import adopt, of_the_same_kind, telling_names
from relations.rdf.read.syntaxes import NO_BASE, read_statements
from relations.rdf.text import named_node
from relations.terms.triples import Claim, Statement, triples_for
from relations.values.documents import Identity, Source

BATCH = 2000
LONGEST_IRI = 1000
LEAST_KEPT = 2 / 3  # of its terms, for a file of the same name to pass for a new version of an upload
EVIDENCE_FIELDS = ("triple", "subject_text", "relation", "object_text", "known_from")
EVIDENCE_CONSTANTS = {"score": 0.0, "starter_score": 0.0, "origin": Origin.IMPORT.value, "proposers": ["import"]}


@dataclass(frozen=True)
class Import:
    name: str
    terms: int
    facts: int
    has_iri: bool
    replaced: bool
    unfetched: list[str]
    ignored: list[str]
    unmatched: list[str]  # synonyms

    def __str__(self) -> str:
        message = f"Imported {counted(self.terms, 'term')} and {counted(self.facts, 'fact')} from {self.name}."
        if self.replaced:
            message += " It replaces the version that was imported before."
        if not self.has_iri:
            message += " It states no IRI for `owl:imports` to name, so exports will always repeat its facts."
        if self.unfetched:
            message += f" What it imports was not fetched: {some_of(self.unfetched, 5)}."
        if self.ignored:
            message += f" Ignored: {some_of(self.ignored, 8)}."
        if self.unmatched:
            message += f" These synonyms also name something else, so they match no text: {some_of(self.unmatched, 8)}."
        return message


def store_ontology(ontology: OutsideOntology, file: Path, *, uploaded: bool = False) -> Import:
    with terms_lock():
        names = of_the_same_kind(telling_names(ontology), ontology)
        record = _record_of(ontology, file.name, "" if uploaded else Identity.of(Source.FILE, file.resolve()).key)
        replaced = record.pk is not None
        record.title, record.terms, record.facts = ontology.title, len(ontology.terms), len(ontology.facts)
        record.term_iris = sorted({*record.term_iris, *names})
        record.save()
        ids: dict[str, int] = {}
        for terms in batches(ontology.terms, BATCH):
            with transaction.atomic():
                ids |= adopt(terms, names)
        labels = {ids[term.iri]: term.label for term in ontology.terms}
        _store_facts(record.name, [(ids[s], relation, ids[o]) for s, relation, o in ontology.facts], labels)
        _store_disjoint(record, [[ids[iri] for iri in group] for group in ontology.disjoint])
    unmatched = sorted({name for term in ontology.terms for name in term.aliases if name not in names[term.iri]})
    unfetched = sorted(set(ontology.imports) - set(ImportedOntology.objects.values_list("iri", flat=True)))
    return Import(
        record.name, record.terms, record.facts, bool(record.iri), replaced, unfetched, ontology.ignored, unmatched
    )


def _record_of(ontology: OutsideOntology, file_name: str, path: str) -> ImportedOntology:
    """That of its earlier version, or else a new one."""
    records = ImportedOntology.objects.order_by("pk")
    if ontology.iri:
        return records.filter(iri=ontology.iri).first() or ImportedOntology(name=ontology.iri, iri=ontology.iri)
    if not is_text(file_name):
        raise UserError(f"{file_name}: it states no IRI, and its name is not UTF-8. Rename it, or give --iri.")
    namesakes = list(records.filter(file_name=file_name))
    same_file = (each for each in namesakes if path and each.path == path)
    same_terms = (each for each in namesakes if not (path and each.path) and _keeps_its_terms(each, ontology))
    free_names = (name for n in count(1) if not records.filter(name=(name := _numbered(file_name, n))).exists())
    record = next(chain(same_file, same_terms), None) or ImportedOntology(name=next(free_names), file_name=file_name)
    record.path = path or record.path
    return record


def _keeps_its_terms(earlier: ImportedOntology, ontology: OutsideOntology) -> bool:
    kept = set(earlier.term_iris).intersection(term.iri for term in ontology.terms)
    return len(kept) >= LEAST_KEPT * earlier.terms


def _numbered(name: str, number: int) -> str:
    return f"{name} ({number})" if number > 1 else name


def read_ontology(path: Path, iri: str = "") -> OutsideOntology:
    """`iri` names an ontology that does not name itself."""
    if iri and not named_node(iri):
        raise UserError(f"{iri!r} is not an IRI. Give a full address, such as https://example.org/it")
    ontology = outside_ontology(read_statements(path, iri or NO_BASE))
    if not ontology.terms:
        raise UserError(f"{path}: it has no OWL class, individual or SKOS concept.")
    for name in (ontology.iri, *(term.iri for term in ontology.terms)):
        if len(name) > LONGEST_IRI:
            raise UserError(f"{path}: the IRI {name[:60]}… is longer than the limit of {LONGEST_IRI} characters.")
    if relative := next((term.iri for term in ontology.terms if term.iri.startswith(NO_BASE)), None):
        example = relative.removeprefix(NO_BASE)
        raise UserError(f"{path}: its IRIs, such as <{example}>, are relative. Give the ontology's own IRI (--iri).")
    return replace(ontology, iri=iri or ("" if ontology.iri.startswith(NO_BASE) else ontology.iri))


def _store_facts(name: str, claims: list[Claim], labels: dict[int, str]) -> None:
    """Each is a piece of evidence with no document, so that it follows its terms through merges and splits."""
    ends = ("triple__subject", "triple__relation", "triple__object")
    known = Evidence.objects.filter(known_from=name).values_list("pk", *ends)
    stored = {(subject, relation, object): pk for pk, subject, relation, object in known}
    _forget([stored[claim] for claim in stored.keys() - set(claims)])
    for some in batches((claim for claim in dict.fromkeys(claims) if claim not in stored), BATCH):
        with transaction.atomic():
            triples = triples_for(dict.fromkeys(some, [Statement(0, None, "", name)]))
            rows = ((pk, labels[s], relation, labels[o], name) for (s, relation, o), pk in triples.items())
            constants = EVIDENCE_CONSTANTS.values()
            insert_rows(Evidence, (*EVIDENCE_FIELDS, *EVIDENCE_CONSTANTS), [(*row, *constants) for row in rows])


@transaction.atomic
def _store_disjoint(record: ImportedOntology, groups: list[list[int]]) -> None:
    if groups != record.disjoint:
        ImportedOntology.objects.filter(pk=record.pk).update(disjoint=groups)
        Term.objects.update(unplaced=True)


def _forget(evidence: Collection[int]) -> None:
    for some in batches(evidence, BATCH):
        with transaction.atomic():
            Triple.objects.filter(evidence__in=some).update(outdated=True)
            Evidence.objects.filter(pk__in=some).delete()


def remove_import(name: str) -> None:
    """Its facts go back to the gate, and its terms are as they were. Votes stay."""
    with terms_lock():
        record = ImportedOntology.objects.filter(name=name).first()
        if record is None:
            known = ", ".join(ImportedOntology.objects.values_list("name", flat=True)) or "nothing"
            raise UserError(f"{name} has not been imported. Imported: {known}.")
        _forget(list(Evidence.objects.filter(known_from=name).values_list("pk", flat=True)))
        others = ImportedOntology.objects.exclude(name=name).values_list("term_iris", flat=True)
        with transaction.atomic():
            uncover(set(record.term_iris).difference(*others))
        _store_disjoint(record, [])
        record.delete()
