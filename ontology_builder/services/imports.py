"""Growing an existing ontology, and taking one out again."""

from pathlib import Path

from django.contrib.auth.models import User

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.settling import settle
from relations.lib.counting import counted
from relations.models import ImportedOntology, Triple
from relations.rdf.read.storing import Import, read_ontology, remove_import, store_ontology
from review.curation.previews import Preview, sample
from review.decisions.history import record
from review.models import Action, Change


def add_ontology(user: User | None, file: Path, iri: str, progress: Progress, *, uploaded: bool = False) -> Import:
    progress.show("Importing")
    ontology = read_ontology(file, iri)
    progress.commit()
    imported = store_ontology(ontology, file, uploaded=uploaded)
    record(user, Action.IMPORT, str(imported).rstrip("."))
    settle()
    return imported


def preview_removal(imported: ImportedOntology) -> Preview:
    known = Triple.objects.filter(known_from=imported.name)
    effects = [
        f"{counted(known.count(), 'fact')} will no longer be accepted on its word. People’s verdicts stay.",
        f"{counted(imported.terms, 'term')} will lose its IRIs, labels and definitions, and get back any of their own.",
    ]
    return Preview(f"Remove {imported}?", "Remove", effects, triples=sample(known))


def remove_ontology(user: User | None, name: str, progress: Progress) -> Change:
    progress.show("Removing")
    progress.commit()
    remove_import(name)
    change = record(user, Action.IMPORT, f"Removed {name}")
    settle()
    return change
