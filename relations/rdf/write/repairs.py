"""The last guard on an export: whatever people have accepted or typed, the file is valid OWL."""

from collections.abc import Sequence
from itertools import count

from relations.models import Status
from relations.ontology.cycles import closing_links
from relations.rdf.text import one_line
from relations.rdf.vocabulary import SCHEMA_LABELS
from relations.rdf.write.contents import Entry, Fact


def split_blocked(facts: Sequence[Fact]) -> tuple[list[Fact], list[str]]:
    return _split(facts, {fact.id: reason for fact in facts if (reason := _blocked(fact))})


def split_by_fault(facts: Sequence[Fact], inherited: Sequence[Fact]) -> tuple[list[Fact], list[str]]:
    """The facts that OWL can hold, and a note on each of the rest. Imports add the `inherited` isa links."""
    faults = {fact.id: reason for fact in facts if (reason := _conflict(fact))}
    links = {fact.id: fact for fact in (*facts, *inherited) if fact.relation == "isa" and fact.id not in faults}
    # The weakest link of a cycle goes. The sort is stable, so equals stay in the facts' own order.
    ranked = sorted(links.values(), key=lambda link: (not link.known_from, link.status != Status.ACCEPTED, -link.score))
    for closing in closing_links([(link.id, link.subject.slug, link.object.slug) for link in ranked]):
        faults[closing] = "it closes an isa cycle, which would make all its classes equivalent"
    return _split(facts, faults)


def _split(facts: Sequence[Fact], faults: dict[int, str]) -> tuple[list[Fact], list[str]]:
    kept = [fact for fact in facts if fact.id not in faults]
    return kept, [one_line(f"“{fact}”: {faults[fact.id]}") for fact in facts if fact.id in faults]


def _blocked(fact: Fact) -> str:
    if fact.subject.blocked or fact.object.blocked:
        return f"the term “{(fact.subject if fact.subject.blocked else fact.object).label}” is blocked"
    return "it comes only from excluded pages" if fact.is_excluded else ""


def _conflict(fact: Fact) -> str:
    if fact.relation != "isa":
        return ""
    if fact.subject is fact.object:
        return "both ends are the same term"
    return "" if fact.object.is_class else f"“{fact.object.label}” is an individual, and only a class has members"


def distinct_iris(entries: Sequence[Entry], base_iri: str) -> None:
    """An import under our own base IRI may hold a name that another of our terms has too. Ours gives way."""
    imported = {entry.imported_iri for entry in entries if entry.imported_iri}
    clashing = [entry for entry in entries if not entry.imported_iri and base_iri + entry.slug in imported]
    taken = imported | {base_iri + entry.slug for entry in entries} if clashing else set()
    for entry in clashing:
        entry.imported_iri = next(iri for n in count(2) if (iri := f"{base_iri}{entry.slug}_{n}") not in taken)


def distinct_labels(entries: Sequence[Entry], of_relations: Sequence[str]) -> list[str]:
    """Gives each entry a label that ROBOT's report accepts, and returns a note on each that had to be numbered."""
    for entry in entries:
        entry.label = _tidy_label(entry)
    wanted = {entry.label for entry in entries}
    taken, notes = {*SCHEMA_LABELS, *of_relations}, []
    for entry in sorted(entries, key=lambda entry: (not entry.imported_iri, len(entry.slug))):
        if entry.label in taken:
            label = next(each for n in count(2) if (each := f"{entry.label} ({n})") not in taken and each not in wanted)
            notes.append(f"“{entry.label}” is written “{label}”: another term has the same label")
            entry.label, entry.aliases = label, [*entry.aliases, entry.label]
        taken.add(entry.label)
    return notes


def _tidy_label(entry: Entry) -> str:
    label = one_line(entry.label) or entry.slug
    if label.lower().startswith("obsolete"):  # to ontology tools, that word marks a withdrawn term
        label = f"“{label}”"
    return f"{label} (deprecated)" if entry.deprecated else label
