"""The terms and facts of an outside ontology, as plain data."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode, Quad

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.models import AddedRelation
from relations.rdf.text import one_line
from relations.rdf.vocabulary import BUILT_IN, DCTERMS, OWL, RDF, RDFS, SKOS, Namespace
from relations.vocabulary import find_relation, wordings

OBO = Namespace("http://purl.obolibrary.org/obo/")
OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
LABELS = (SKOS.prefLabel, SKOS_XL.prefLabel, RDFS.label)
ALIASES = (*LABELS, SKOS.altLabel, SKOS_XL.altLabel, OBO_IN_OWL.hasExactSynonym)
DEFINITIONS = (SKOS.definition, OBO.IAO_0000115, OBO_IN_OWL.hasDefinition, RDFS.comment)
TEXT_OF_NODE = (SKOS_XL.literalForm, RDFS.label)  # SKOS-XL and older OBO files put a text on a node of its own
TITLES = (DCTERMS.title, NamedNode("http://purl.org/dc/elements/1.1/title"), *LABELS)
BROADER = (SKOS.broader, SKOS.broaderTransitive)
NARROWER = (SKOS.narrower, SKOS.narrowerTransitive)
READ = {*ALIASES, *DEFINITIONS, *BROADER, *NARROWER, RDF.type, RDFS.subClassOf, OWL.disjointWith, OWL.disjointUnionOf}
MOST_DISJOINT = 1000
HUMP = re.compile("(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")

Node = Any  # a pyoxigraph term
Assertion = tuple[Node, str, Node]


class OutsideTerm(NamedTuple):
    iri: str
    label: str
    kind: str  # empty for a SKOS concept, which may be either
    aliases: list[str]
    definition: str


@dataclass(frozen=True)
class OutsideOntology:
    iri: str
    title: str
    imports: list[str]
    terms: list[OutsideTerm]  # by IRI
    facts: list[tuple[str, str, str]]
    disjoint: list[list[str]]
    ignored: list[str]  # each a count of something, in words


class _Graph:
    def __init__(self, statements: Iterable[Quad]) -> None:
        self.relations, self.relation_iris = wordings(), dict(AddedRelation.objects.values_list("iri", "name"))
        self.by_predicate: dict[NamedNode, dict[Node, list[Node]]] = defaultdict(dict)
        for statement in statements:
            self.by_predicate[statement.predicate].setdefault(statement.subject, []).append(statement.object)

    def values(self, node: Node, *predicates: NamedNode) -> list[Node]:
        return [value for predicate in predicates for value in self.by_predicate.get(predicate, {}).get(node, ())]

    def pairs(self, *predicates: NamedNode) -> Iterator[tuple[Node, Node]]:
        for predicate in predicates:
            for node, values in self.by_predicate.get(predicate, {}).items():
                yield from ((node, value) for value in values)

    def of_type(self, *kinds: NamedNode) -> set[Node]:
        return {node for node, kind in self.pairs(RDF.type) if kind in kinds}

    def members(self, cell: Node) -> Iterator[Node]:
        seen = set()
        while cell not in seen:  # a faulty list may loop
            seen.add(cell)
            yield from self.values(cell, RDF.first)
            cell = next(iter(self.values(cell, RDF.rest)), cell)

    def english(self, node: Node, predicates: Iterable[NamedNode]) -> list[str]:
        """Texts in English or in no stated language, in the order of `predicates`."""
        texts = []
        for predicate in predicates:
            found = (
                text for value in self.values(node, predicate) for text in (value, *self.values(value, *TEXT_OF_NODE))
            )
            literals = (value for value in found if isinstance(value, Literal))
            texts += sorted(one_line(each.value) for each in literals if (each.language or "en").split("-")[0] == "en")
        return [text for text in texts if text]


def outside_ontology(statements: Iterable[Quad]) -> OutsideOntology:
    graph = _Graph(statements)
    kinds = _kinds(graph)
    links = {(s, relation, o) for s, relation, o in _links(graph) if s in kinds and o in kinds and s != o}
    parents = {parent for _, relation, parent in links if relation == "isa"}
    header = _header(graph)
    return OutsideOntology(
        iri=header.value if header else "",
        title=next(iter(graph.english(header, TITLES)), ""),
        imports=sorted({node.value for _, node in graph.pairs(OWL.imports) if isinstance(node, NamedNode)}),
        terms=sorted(_term(graph, node, "class" if node in parents else kind) for node, kind in kinds.items()),
        facts=sorted((subject.value, relation, object.value) for subject, relation, object in links),
        disjoint=sorted(sorted(node.value for node in group) for group in _disjoint(graph, kinds)),
        ignored=list(_ignored(graph, kinds)),
    )


def _disjoint(graph: _Graph, terms: Container[Node]) -> Iterator[set[Node]]:
    cells = [cell for node in graph.of_type(OWL.AllDisjointClasses) for cell in graph.values(node, OWL.members)]
    cells += [cell for _, cell in graph.pairs(OWL.disjointUnionOf)]
    for group in chain(graph.pairs(OWL.disjointWith), map(graph.members, cells)):
        if len(classes := {node for node in group if node in terms}) > MOST_DISJOINT:
            raise UserError(f"It makes {len(classes):,} classes disjoint at once. The limit is {MOST_DISJOINT:,}.")
        if len(classes) > 1:
            yield classes


def _ignored(graph: _Graph, terms: Container[Node]) -> Iterator[str]:
    """What the file says of its terms that has no place here."""
    if deprecated := len(_deprecated(graph)):
        yield counted(deprecated, "deprecated term")
    uses = Counter(node for _, node in graph.pairs(OWL.onProperty))
    for predicate in graph.by_predicate.keys() - READ:
        uses[predicate] += sum(node in terms for node, _ in graph.pairs(predicate))
    uses[OWL.equivalentClass] = sum(isinstance(node, NamedNode) for _, node in graph.pairs(OWL.equivalentClass))
    uses[OWL.unionOf] = len(list(graph.pairs(OWL.unionOf)))
    unread = (pair for pair in uses.items() if pair[1] and isinstance(pair[0], NamedNode))
    for node, count in sorted(unread, key=lambda pair: (-pair[1], pair[0].value)):
        if not _relation_of(graph, node):
            name = next(iter(graph.english(node, LABELS)), re.split("[#/]", node.value)[-1])
            yield f"{counted(count, 'use')} of “{name[:80]}”"


def _header(graph: _Graph) -> NamedNode | None:
    imported = {node for _, node in graph.pairs(OWL.imports)}
    for kind in (OWL.Ontology, SKOS.ConceptScheme):
        if named := [node for node in graph.of_type(kind) - imported if isinstance(node, NamedNode)]:
            return min(named, key=lambda node: node.value)
    return None


def _kinds(graph: _Graph) -> dict[Node, str]:
    """Every term in use, with its kind."""
    classes = graph.of_type(OWL.Class, RDFS.Class).union(*graph.pairs(RDFS.subClassOf))
    classes = {node for node in classes if _is_term(node)}
    concepts = graph.of_type(SKOS.Concept).union(*graph.pairs(*BROADER, *NARROWER))
    individuals = {node for node, kind in graph.pairs(RDF.type) if kind in classes or kind == OWL.NamedIndividual}
    kinds = dict.fromkeys(individuals, "individual") | dict.fromkeys(concepts, "") | dict.fromkeys(classes, "class")
    unused = _deprecated(graph) | graph.of_type(OWL.Ontology, SKOS.ConceptScheme)
    return {node: kind for node, kind in kinds.items() if _is_term(node) and node not in unused}


def _deprecated(graph: _Graph) -> set[Node]:
    flagged = {node for node, flag in graph.pairs(OWL.deprecated) if getattr(flag, "value", "") in ("true", "1")}
    return flagged | graph.of_type(OWL.DeprecatedClass)


def _is_term(node: Node) -> bool:
    # The classes under which our own exports group terms are part of their schema.
    return isinstance(node, NamedNode) and not (
        node.value.startswith(BUILT_IN)
        or node.value.endswith(("/schema#Purpose", "/schema#Description", "/schema#Unplaced"))
    )


def _links(graph: _Graph) -> Iterator[Assertion]:
    properties = {*graph.by_predicate, *(node for _, node in graph.pairs(OWL.onProperty))}
    relations = {node: relation for node in properties if (relation := _relation_of(graph, node))}
    for node, relation in relations.items():
        yield from ((subject, relation, object) for subject, object in graph.pairs(node))
    yield from ((child, "isa", parent) for child, parent in graph.pairs(*BROADER))
    yield from ((child, "isa", parent) for parent, child in graph.pairs(*NARROWER))
    definitions = [(s, o) for s, o in graph.pairs(OWL.equivalentClass) if not isinstance(o, NamedNode)]
    for subject, expression in (*graph.pairs(RDFS.subClassOf, RDF.type), *definitions):
        if isinstance(expression, NamedNode):
            yield subject, "isa", expression
        else:
            yield from _implied(graph, subject, expression, relations)


def _implied(graph: _Graph, subject: Node, expression: Node, relations: dict[Node, str]) -> Iterator[Assertion]:
    """What follows from being under a restriction, or under an intersection of classes and restrictions."""
    parts = [part for cell in graph.values(expression, OWL.intersectionOf) for part in graph.members(cell)]
    for part in parts or [expression]:
        if isinstance(part, NamedNode):
            yield subject, "isa", part
        for node in relations.keys() & graph.values(part, OWL.onProperty):
            for filler in graph.values(part, OWL.someValuesFrom, OWL.hasValue):
                yield subject, relations[node], filler


def _relation_of(graph: _Graph, node: Node) -> str | None:
    if not isinstance(node, NamedNode):
        return None
    named = (find_relation(name, graph.relations) for name in (_local_name(node), *graph.english(node, LABELS)))
    return graph.relation_iris.get(node.value) or next(filter(None, named), None)


def _term(graph: _Graph, node: NamedNode, kind: str) -> OutsideTerm:
    label = next(iter(graph.english(node, LABELS)), "") or _local_name(node)
    aliases = sorted(set(graph.english(node, ALIASES)) - {label})
    return OutsideTerm(node.value, label, kind, aliases, next(iter(graph.english(node, DEFINITIONS)), ""))


def _local_name(node: NamedNode) -> str:
    """The end of the IRI, as words: "WebBrowser" and "Web_Browser" give "Web Browser"."""
    name = unquote(re.split("[#/:]", node.value.rstrip("#/"))[-1])
    return one_line(name.replace("_", " ") if "_" in name else HUMP.sub(" ", name)) or node.value
