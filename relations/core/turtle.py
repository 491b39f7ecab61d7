"""Reads a core ontology from Turtle."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError
from itertools import combinations
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, RdfFormat, parse

from relations.core.concepts import Concept, Core
from relations.language.spelling import LONGEST_TERM, plain_key
from relations.lib.errors import UserError

SHIPPED = Path(__file__).parent / "it.ttl"
OWL, RDF = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS, SKOS = "http://www.w3.org/2000/01/rdf-schema#", "http://www.w3.org/2004/02/skos/core#"
SCHEMA = "https://example.org/it-ontology/core/schema#"
LISTS = {
    "synonyms": f"{SKOS}altLabel",
    "endings": f"{SCHEMA}ending",
    "hints": f"{SCHEMA}hint",
    "modifiers": f"{SCHEMA}modifier",
    "cues": f"{SCHEMA}cue",
    "vetoes": f"{SCHEMA}veto",
}
MAKES, SETTING = f"{SCHEMA}makes", f"{SCHEMA}setting"
MOST_CONCEPTS = 10_000

Statements = dict[str, dict[str, list[str]]]  # by subject, then predicate


def read_core(texts: Sequence[str]) -> Core:
    """A later text may add to the classes of an earlier one. A fault is a UserError."""
    statements: Statements = defaultdict(lambda: defaultdict(list))
    for text in texts:
        _add(statements, text)
    labels = _labels(statements)
    try:
        core = Core((_concept(iri, statements[iri], labels) for iri in labels), _disjoint(statements, labels))
    except CycleError as error:
        raise UserError(f"Its classes form a cycle: {', '.join(error.args[1])}.") from None
    for label in core.concepts:
        if clash := min(core.clashes(core.closure([label])), default=None):
            raise UserError(f"“{label}” is under both “{clash[0]}” and “{clash[1]}”, which are disjoint.")
    return core


def _add(statements: Statements, text: str) -> None:
    if "<<(" in text:  # nested deeply enough, these overflow the parser's stack
        raise UserError("It has RDF 1.2 triple terms, which OWL does not use.")
    try:
        for quad in parse(text, RdfFormat.TURTLE, rename_blank_nodes=True):
            subject, value = (getattr(node, "value", "") for node in (quad.subject, quad.object))
            if not isinstance(quad.object, Literal):
                statements[subject][quad.predicate.value].append(value)
            elif (quad.object.language or "en").startswith("en") and value.strip():
                statements[subject][quad.predicate.value].append(" ".join(value.replace("\0", " ").split()))
    except SyntaxError as error:
        raise UserError(f"It is not valid Turtle: {error.msg[:200]}") from None


def _labels(statements: Statements) -> dict[str, str]:
    """Of each class, by IRI. A term is found by its label, so no two may share one."""
    labels, owners = {}, dict[str, str]()
    for iri, said in statements.items():
        if f"{OWL}Class" in said[f"{RDF}type"] and ":" in iri:
            label = labels[iri] = next(iter(said[f"{RDFS}label"]), "")
            if not 0 < len(label) <= LONGEST_TERM:
                raise UserError(f"<{iri[:200]}> needs an English rdfs:label of at most {LONGEST_TERM} characters.")
            if (owner := owners.setdefault(plain_key(label), iri)) != iri:
                raise UserError(f"<{owner}> and <{iri}> are both labelled “{label}”.")
    if not 0 < len(labels) <= MOST_CONCEPTS:
        raise UserError(f"A core has from 1 to {MOST_CONCEPTS:,} owl:Class entries, not {len(labels):,}.")
    return labels


def _concept(iri: str, said: dict[str, list[str]], labels: dict[str, str]) -> Concept:
    if unknown := min(
        {name for name in said if name.startswith(SCHEMA)} - {*LISTS.values(), MAKES, SETTING}, default=""
    ):
        raise UserError(f"core:{unknown.removeprefix(SCHEMA)[:200]} is not an annotation of a core.")
    parents = [parent for parent in said[f"{RDFS}subClassOf"] if ":" in parent and parent != f"{OWL}Thing"]
    lists: dict[str, Any] = {name: tuple(said[predicate]) for name, predicate in LISTS.items()}
    return Concept(
        label=labels[iri],
        definition=["", *said[f"{RDFS}comment"], *said[f"{SKOS}definition"]][-1],
        parents=_labelled(parents, labels),
        makes="true" in said[MAKES],
        is_setting="true" in said[SETTING],
        **lists,
    )


def _disjoint(statements: Statements, labels: dict[str, str]) -> Iterator[tuple[str, str]]:
    for iri, said in list(statements.items()):
        groups = [[iri, other] for other in said[f"{OWL}disjointWith"]]
        if f"{OWL}AllDisjointClasses" in said[f"{RDF}type"]:
            groups += [_members(statements, cell) for cell in said[f"{OWL}members"]]
        for group in groups:
            yield from combinations(_labelled(group, labels), 2)


def _members(statements: Statements, cell: str) -> list[str]:
    members: dict[str, list[str]] = {}
    while cell not in members:  # a faulty list may loop
        members[cell] = statements[cell][f"{RDF}first"]
        cell = next(iter(statements[cell][f"{RDF}rest"]), cell)
    return [member for some in members.values() for member in some]


def _labelled(iris: Sequence[str], labels: dict[str, str]) -> tuple[str, ...]:
    if unknown := next((iri for iri in iris if iri not in labels), None):
        raise UserError(f"<{unknown[:200]}> is used as a class, but is not declared as an owl:Class.")
    return tuple(dict.fromkeys(labels[iri] for iri in iris))
