"""The part of the ontology that is about some classes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from relations.core.concepts import Core
from relations.language.spelling import plain_key
from relations.lib.errors import UserError
from relations.rdf.write.contents import Fact
from relations.terms.lookup import find_term


def classes_named(names: Iterable[str], core: Core) -> set[int]:
    """A synonym in the core stands for its concept."""
    ids = set()
    for name in names:
        concept = core.by_name.get(plain_key(name))
        if not (term := find_term(concept.label if concept else name)):
            raise UserError(f"No term is called “{name}”, so nothing is under it.")
        ids.add(term.pk)
    return ids


def under(classes: Collection[int], facts: Sequence[Fact]) -> list[Fact]:
    """What is said of these classes and all under them, who makes those, and what the terms so named are."""
    parents, children = defaultdict(list), defaultdict(list)
    for fact in facts:
        if fact.relation == "isa":
            parents[fact.subject.id].append(fact.object.id)
            children[fact.object.id].append(fact.subject.id)
    members = _reached(classes, children)
    about = [
        fact
        for fact in facts
        if fact.relation != "isa"
        and (fact.subject.id in members or (fact.relation == "produces" and fact.object.id in members))
    ]
    named = _reached(members.union(*((fact.subject.id, fact.object.id) for fact in about)), parents)
    links = (fact for fact in facts if fact.relation == "isa" and fact.subject.id in named)
    return sorted([*about, *links], key=Fact.order)


def _reached(starts: Collection[int], steps: Mapping[int, list[int]]) -> set[int]:
    found, frontier = set(starts), list(starts)
    for term in frontier:
        new = set(steps.get(term, ())) - found
        found |= new
        frontier += new
    return found
