"""An ontology as RDF statements, in blocks: one for the header, each term, and each fact.

A block depends only on its own term or fact, blank node names included, so a new fact changes no other line.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import groupby

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from relations.rdf.metadata import Metadata
from relations.rdf.text import address_node, named_node, one_line
from relations.rdf.vocabulary import (
    ANNOTATION_LABELS,
    BORROWED_ANNOTATIONS,
    DCTERMS,
    GROUP_LABELS,
    OWL,
    PREFIXES,
    RDF,
    RDFS,
    RELATION_LABELS,
    SKOS,
    XSD,
    Namespace,
)
from relations.rdf.write.contents import Entry, Fact, Ontology, Options, Quote, Style
from relations.terms.outside import outside_links

DESCRIPTION_WORDS = 4

Block = list[Triple]
Value = NamedNode | BlankNode | Literal
Pairs = Iterator[tuple[NamedNode, Value]]


def blocks(
    ontology: Ontology,
    quoted: Iterable[tuple[Fact, list[Quote]]],
    metadata: Metadata,
    options: Options,
    release: tuple[str, str] | None = None,
) -> Iterator[Block]:
    """`quoted` pairs each of the ontology's facts with its quotes; `release` is a name and a version IRI."""
    writer = WRITERS[options.style](ontology, metadata)
    yield writer.header(release)
    yield from writer.declarations()
    yield from writer.disjointness()
    by_subject = groupby(quoted, key=lambda pair: pair[0].subject)
    subject, facts = next(by_subject, (None, ()))
    for entry in ontology.entries:
        yield writer.term(entry)
        if entry is subject:
            yield from (writer.fact(fact, quotes if options.provenance else None) for fact, quotes in facts)
            subject, facts = next(by_subject, (None, ()))
        if group := writer.group_of(entry):
            yield writer.group_link(entry, group, options.provenance)


class OwlWriter:
    """OWL 2 EL. A relation to a class is an existential restriction."""

    relation_type = OWL.ObjectProperty
    groups_roots = True
    borrowed_annotations = BORROWED_ANNOTATIONS

    def __init__(self, ontology: Ontology, metadata: Metadata) -> None:
        self.ontology, self.metadata = ontology, metadata
        self.schema = Namespace(metadata.schema)
        self.iri = NamedNode(metadata.ontology_iri)
        self.nodes = {entry: NamedNode(entry.iri(metadata.base_iri)) for entry in ontology.entries}
        self.properties = {name: self.schema[name] for name in RELATION_LABELS}
        self.properties |= {each.name: NamedNode(each.iri or metadata.schema + each.name) for each in ontology.added}
        self.has_parent = {fact.subject for fact in ontology.facts if fact.relation == "isa"}

    def header(self, release: tuple[str, str] | None) -> Block:
        return _about(self.iri, self._header(release))

    def _header(self, release: tuple[str, str] | None) -> Pairs:
        yield RDF.type, OWL.Ontology
        if release:
            yield OWL.versionIRI, NamedNode(release[1])
            yield OWL.versionInfo, Literal(release[0])
        yield from ((OWL.imports, NamedNode(iri)) for iri in self.ontology.imports)
        yield DCTERMS.title, _english(self.metadata.title)
        yield DCTERMS.description, _english(self.metadata.description)
        yield DCTERMS.license, named_node(self.metadata.license) or Literal(self.metadata.license)
        if self.metadata.creator:
            yield DCTERMS.creator, named_node(self.metadata.creator) or Literal(self.metadata.creator)

    def declarations(self) -> Iterator[Block]:
        for note in self.ontology.faulty:
            yield [Triple(self.iri, self.schema.leftOut, Literal(one_line(note)))]
        for node in self.borrowed_annotations:
            yield _declare(node, OWL.AnnotationProperty)
        for name, label in ANNOTATION_LABELS.items():
            yield _declare(self.schema[name], OWL.AnnotationProperty, label)
        for name, label in RELATION_LABELS.items():
            yield _declare(self.schema[name], self.relation_type, label)
        for added in self.ontology.added:
            node, meaning = self.properties[added.name], added.guideline.partition("\n\n")[0]
            definition = [Triple(node, SKOS.definition, _english(meaning))] if meaning else []
            yield _declare(node, self.relation_type, added.wording) + definition
        groups = set(map(self.group_of, self.ontology.entries)) - {""}
        if self.ontology.has_core and "Purpose" in groups:
            groups.add("Unplaced")
            yield [Triple(self.schema.Purpose, RDFS.subClassOf, self.schema.Unplaced)]
        for group in sorted(groups):
            yield _declare(self.schema[group], OWL.Class, GROUP_LABELS[group])

    def disjointness(self) -> Iterator[Block]:
        for one, other in self.ontology.disjoint:
            yield [Triple(self.nodes[one], OWL.disjointWith, self.nodes[other])]

    def group_of(self, entry: Entry) -> str:
        """Classes with no parent would each be a root, and bury the tree. They share one or two instead."""
        if not entry.is_class or entry in self.has_parent:
            return ""
        if self.ontology.has_core:
            is_top = entry.concept or entry.imported_iri or entry.deprecated
            return "" if is_top else "Purpose" if entry.is_purpose else "Unplaced"
        if not self.groups_roots:
            return ""
        is_description = entry.label.count(" ") >= DESCRIPTION_WORDS - 1 and not (entry.url or entry.imported_iri)
        return "Purpose" if entry.is_purpose else "Description" if is_description else ""

    def group_link(self, entry: Entry, group: str, provenance: bool) -> Block:
        link = Triple(self.nodes[entry], RDFS.subClassOf, self.schema[group])
        if not provenance:
            return [link]
        axiom = BlankNode(f"axiom{_key(entry.name, 'group')}")
        reason = Triple(axiom, self.schema.decidedBy, Literal("the rule that groups terms with no parent"))
        return [link, *_reified(axiom, self.nodes[entry], RDFS.subClassOf, self.schema[group]), reason]

    def term(self, entry: Entry) -> Block:
        return _about(self.nodes[entry], self._identity(entry), self._annotations(entry))

    def _identity(self, entry: Entry) -> Pairs:
        yield RDF.type, OWL.Class if entry.is_class else OWL.NamedIndividual
        yield RDFS.label, Literal(entry.label, language="en")

    def _annotations(self, entry: Entry) -> Pairs:
        for alias in sorted({one_line(alias) for alias in entry.aliases} - {entry.label, ""}):
            yield SKOS.altLabel, Literal(alias, language="en")
        if entry.definition:
            yield SKOS.definition, _english(entry.definition)
        if entry.url and (page := address_node(entry.url)):
            yield RDFS.seeAlso, page
        matches = map(named_node, outside_links(entry.url, entry.wikidata).values())
        yield from ((SKOS.exactMatch, node) for node in matches if node)
        if entry.deprecated:
            yield OWL.deprecated, Literal(True)
        if entry.replacement:
            yield DCTERMS.isReplacedBy, self.nodes[entry.replacement]

    def fact(self, fact: Fact, quotes: list[Quote] | None) -> Block:
        key = _key(fact.subject.name, fact.relation, fact.object.name)
        subject = self.nodes[fact.subject]
        predicate, target, description = self._axiom(fact, key)
        block = [Triple(subject, predicate, target), *description]
        if quotes is not None:
            axiom = BlankNode(f"axiom{key}")
            block += _reified(axiom, subject, predicate, target)
            block += _about(axiom, self._sources(quotes), self._decision(fact))
        return block

    def _axiom(self, fact: Fact, key: str) -> tuple[NamedNode, NamedNode | BlankNode, Block]:
        """The predicate and object that state `fact` of its subject, and the statements that describe that object."""
        is_a = RDFS.subClassOf if fact.subject.is_class else RDF.type
        if fact.relation == "isa":
            return is_a, self.nodes[fact.object], []
        if self._is_direct(fact):
            return self.properties[fact.relation], self.nodes[fact.object], []
        restriction = BlankNode(f"restriction{key}")
        filler = OWL.someValuesFrom if fact.object.is_class else OWL.hasValue
        description = [
            Triple(restriction, RDF.type, OWL.Restriction),
            Triple(restriction, OWL.onProperty, self.properties[fact.relation]),
            Triple(restriction, filler, self.nodes[fact.object]),
        ]
        return is_a, restriction, description

    def _is_direct(self, fact: Fact) -> bool:
        return not fact.subject.is_class and not fact.object.is_class

    def _sources(self, quotes: list[Quote]) -> Pairs:
        if not quotes:
            return
        best, *others = quotes
        if best.url and (page := address_node(best.url)):
            yield DCTERMS.source, page
        if best.page:
            yield self.schema.page, Literal(one_line(best.page))
        if best.sentence:
            yield self.schema.sentence, Literal(one_line(best.sentence))
        for quote in sorted(other for other in others if other.page):
            yield self.schema.alsoStatedIn, address_node(quote.url) or Literal(one_line(quote.page))
        if best.proposers:
            yield self.schema.proposedBy, Literal(one_line(", ".join(best.proposers)))

    def _decision(self, fact: Fact) -> Pairs:
        if fact.is_scored:  # no model scored what a person or an import added
            yield self.schema.score, Literal(f"{fact.score:.3f}", datatype=XSD.decimal)
        yield self.schema.status, Literal(fact.status)
        yield self.schema.decidedBy, Literal(one_line(fact.decided_by))


class PlainWriter(OwlWriter):
    """Each fact is one triple. Its relation is an annotation property, which claims nothing of every member."""

    relation_type = OWL.AnnotationProperty
    groups_roots = False

    def _is_direct(self, fact: Fact) -> bool:
        return True


class SkosWriter(OwlWriter):
    """A concept scheme, in which `isa` is `skos:broader`."""

    borrowed_annotations = (*OwlWriter.borrowed_annotations, SKOS.prefLabel)

    def declarations(self) -> Iterator[Block]:
        yield from super().declarations()
        yield from (_declare(node, OWL.Class) for node in (SKOS.Concept, SKOS.ConceptScheme))
        yield from (_declare(node, OWL.ObjectProperty) for node in (SKOS.broader, SKOS.inScheme, SKOS.topConceptOf))
        yield [
            Triple(self.schema.scheme, RDF.type, SKOS.ConceptScheme),
            Triple(self.schema.scheme, SKOS.prefLabel, _english(self.metadata.title)),
        ]

    def disjointness(self) -> Iterator[Block]:
        return iter(())

    def group_of(self, entry: Entry) -> str:
        return ""

    def _identity(self, entry: Entry) -> Pairs:
        yield RDF.type, SKOS.Concept
        yield SKOS.prefLabel, Literal(entry.label, language="en")
        if entry not in self.has_parent and not entry.deprecated and not entry.imported_iri:
            yield SKOS.topConceptOf, self.schema.scheme
        yield SKOS.inScheme, self.schema.scheme

    def _axiom(self, fact: Fact, key: str) -> tuple[NamedNode, NamedNode | BlankNode, Block]:
        return SKOS.broader if fact.relation == "isa" else self.properties[fact.relation], self.nodes[fact.object], []


WRITERS = {Style.OWL: OwlWriter, Style.PLAIN: PlainWriter, Style.SKOS: SkosWriter}


def _key(*names: str) -> str:
    return blake2b(" ".join(names).encode(), digest_size=10).hexdigest()


def _reified(axiom: BlankNode, subject: NamedNode, predicate: NamedNode, target: NamedNode | BlankNode) -> Block:
    return [
        Triple(axiom, RDF.type, OWL.Axiom),
        Triple(axiom, OWL.annotatedSource, subject),
        Triple(axiom, OWL.annotatedProperty, predicate),
        Triple(axiom, OWL.annotatedTarget, target),
    ]


def _about(subject: NamedNode | BlankNode, *groups: Pairs) -> Block:
    return [Triple(subject, predicate, value) for pairs in groups for predicate, value in pairs]


def _declare(node: NamedNode, kind: NamedNode, label: str = "") -> Block:
    return [Triple(node, RDF.type, kind), Triple(node, RDFS.label, _english(label or _prefixed(node)))]


def _prefixed(node: NamedNode) -> str:
    """A borrowed name's label is "dcterms:license", which leaves "license" free for a term."""
    prefix = next(prefix for prefix, iri in PREFIXES.items() if node.value.startswith(iri))
    return node.value.replace(PREFIXES[prefix], f"{prefix}:")


def _english(text: str) -> Literal:
    return Literal(one_line(text), language="en")
