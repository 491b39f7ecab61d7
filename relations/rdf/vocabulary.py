"""The RDF names that exports and imports use."""

import re

from pyoxigraph import NamedNode

from relations.lib.errors import UserError
from relations.rdf.text import named_node
from relations.values.vocabulary import READS_AS

PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
BUILT_IN = tuple(PREFIXES.values())


class Namespace:
    def __init__(self, iri: str) -> None:
        self._iri = iri

    def __getattr__(self, name: str) -> NamedNode:
        node = NamedNode(self._iri + name)
        setattr(self, name, node)
        return node

    def __getitem__(self, name: str) -> NamedNode:
        return getattr(self, name)


DCTERMS, OWL, RDF, RDFS, SKOS, XSD = map(Namespace, PREFIXES.values())

RELATION_LABELS = {relation: words for relation, words in READS_AS.items() if relation != "isa"}
# The annotation properties of the ontology's own schema.
ANNOTATION_LABELS = {
    "page": "stated on page",
    "sentence": "stated in sentence",
    "alsoStatedIn": "also stated in",
    "proposedBy": "proposed by",
    "score": "has score",
    "status": "has status",
    "decidedBy": "decided by",
    "leftOut": "leaves out",
}
GROUP_LABELS = {"Purpose": "purpose of use", "Description": "description with no parent", "Unplaced": "unplaced class"}
SCHEMA_LABELS = {*RELATION_LABELS.values(), *ANNOTATION_LABELS.values(), *GROUP_LABELS.values()}
SCHEMA_NAMES = {*RELATION_LABELS, *ANNOTATION_LABELS, *GROUP_LABELS, "scheme"}
BORROWED_ANNOTATIONS = (
    *(DCTERMS[name] for name in ("title", "description", "license", "creator", "source", "isReplacedBy")),
    *(SKOS.altLabel, SKOS.definition, SKOS.exactMatch),
)


def check_property_iri(iri: str) -> None:
    # RDF/XML writes a property as an element, so the IRI has to end in an XML name.
    if not (node := named_node(iri)) or not re.search(r"[#/:][A-Za-z_][A-Za-z0-9_.-]*\Z", iri):
        raise UserError(f"{iri[:200]!r} cannot be a relation’s IRI. Give one such as https://example.org/it#writtenIn")
    if node in BORROWED_ANNOTATIONS or (iri.startswith(BUILT_IN) and not iri.startswith(PREFIXES["dcterms"])):
        raise UserError(f"Exports use {iri} for something else, or OWL reserves it. Give another IRI, or none.")
