"""Imports an ontology, or takes one out again. Both are safe to kill and repeat; the caller settles afterwards."""

from collections.abc import Collection
from pathlib import Path

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from relations.lib.plurals import counted
from relations.models import Evidence, ImportedOntology, Term, Triple
from relations.rdf.read.contents import OutsideOntology, outside_ontology
from relations.rdf.read.matching import adopt, telling_names
from relations.rdf.read.syntaxes import NO_BASE, read_statements
from relations.rdf.text import named_node
from relations.terms.triples import Claim, Statement, triples_for

BATCH = 2000
LONGEST_IRI = 1000
EVIDENCE_FIELDS = ("triple", "subject_text", "relation", "object_text", "known_from")
EVIDENCE_CONSTANTS = {"lane": "", "score": 0.0, "starter_score": 0.0, "by_person": True, "proposers": ["import"]}


def import_ontology(path: Path, iri: str = "") -> str:
    """`iri` names an ontology that does not name itself. Returns a message."""
    ontology = _read(path, iri)
    iri = iri or ("" if ontology.iri.startswith(NO_BASE) else ontology.iri)
    name, names = iri or path.name, telling_names(ontology)
    details = {"iri": iri, "title": ontology.title, "terms": len(ontology.terms), "facts": len(ontology.facts)}
    with terms_lock():
        record, _ = ImportedOntology.objects.update_or_create(details, name=name)
        record.term_iris = sorted({*record.term_iris, *names})
        record.save()
        ids: dict[str, int] = {}
        for terms in batches(ontology.terms, BATCH):
            with transaction.atomic():
                ids |= adopt(terms, names)
        labels = {ids[term.iri]: term.label for term in ontology.terms}
        _store_facts(name, [(ids[s], relation, ids[o]) for s, relation, o in ontology.facts], labels)
    return _message(record, ontology)


def _read(path: Path, iri: str) -> OutsideOntology:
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
    return ontology


def _store_facts(name: str, claims: list[Claim], labels: dict[int, str]) -> None:
    """Each is a piece of evidence with no page, so that it follows its terms through merges and splits."""
    ends = ("triple__subject", "triple__relation", "triple__object")
    stored = {row[1:]: row[0] for row in Evidence.objects.filter(known_from=name).values_list("pk", *ends)}
    _forget([stored[claim] for claim in stored.keys() - set(claims)])
    for some in batches((claim for claim in dict.fromkeys(claims) if claim not in stored), BATCH):
        with transaction.atomic():
            triples = triples_for(dict.fromkeys(some, [Statement(0, "", "", name)]))
            rows = ((pk, labels[s], relation, labels[o], name) for (s, relation, o), pk in triples.items())
            constants = EVIDENCE_CONSTANTS.values()
            insert_rows(Evidence, (*EVIDENCE_FIELDS, *EVIDENCE_CONSTANTS), [(*row, *constants) for row in rows])


def _forget(evidence: Collection[int]) -> None:
    for some in batches(evidence, BATCH):
        with transaction.atomic():
            Triple.objects.filter(evidence__in=some).update(outdated=True)
            Evidence.objects.filter(pk__in=some).delete()


def _message(record: ImportedOntology, ontology: OutsideOntology) -> str:
    message = f"Imported {counted(record.terms, 'term')} and {counted(record.facts, 'fact')} from {record.name}."
    if not record.iri:
        message += " It states no IRI for `owl:imports` to name, so exports will repeat its facts."
    if missing := sorted(set(ontology.imports) - set(ImportedOntology.objects.values_list("iri", flat=True))):
        message += f" What it imports was not fetched: {', '.join(missing[:5])}{' and more' * (len(missing) > 5)}."
    return message


def remove_import(name: str) -> str:
    """Its facts go back to the gate, and its terms take IRIs of our own. Votes stay."""
    with terms_lock():
        record = ImportedOntology.objects.filter(name=name).first()
        if record is None:
            known = ", ".join(ImportedOntology.objects.values_list("name", flat=True)) or "nothing"
            raise UserError(f"{name} has not been imported. Imported: {known}.")
        _forget(list(Evidence.objects.filter(known_from=name).values_list("pk", flat=True)))
        others = ImportedOntology.objects.exclude(name=name).values_list("term_iris", flat=True)
        among(Term.objects.all(), "imported_iri", set(record.term_iris).difference(*others)).update(imported_iri="")
        record.delete()
    return f"Removed {name}."
