"""What an export holds, as plain data."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from relations.models import AddedRelation
from relations.vocabulary import reads_as


class Style(StrEnum):
    OWL = "owl"
    PLAIN = "plain"
    SKOS = "skos"


@dataclass(frozen=True)
class Options:
    style: Style = Style.OWL
    provenance: bool = True
    people_only: bool = False
    every_status: bool = False
    under: tuple[str, ...] = ()  # only what is about these classes
    link_imports: bool = False  # name imported ontologies, which a reader must then fetch, and do not repeat them
    whole: bool = False  # whatever scope is saved
    veiled: frozenset[int] = frozenset()  # triples to leave out, since the reader has yet to judge them


@dataclass(slots=True, eq=False)
class Entry:
    """A term as it is exported."""

    id: int
    slug: str
    label: str
    is_class: bool
    imported_iri: str = ""
    aliases: list[str] = field(default_factory=list)
    definition: str = ""
    url: str = ""
    wikidata: str = ""  # its item's id
    blocked: bool = False
    is_purpose: bool = False
    has_page: bool = False  # stored, or only linked to
    documents: int = 0  # that name it
    concept: str = ""  # its label in the core, if it is there
    mark: str = ""  # what disjointness knows it by: its concept, or a name for an imported class
    synonym_of: str = ""  # the concept that the core gives its name to
    is_settled: bool = False  # edited, imported or released, so that others may rely on it
    deprecated: bool = False
    replacement: "Entry | None" = None

    @property
    def kind(self) -> str:
        return "class" if self.is_class else "individual"

    def iri(self, base_iri: str) -> str:
        return self.imported_iri or base_iri + self.slug

    @property
    def name(self) -> str:
        """Identifies it under any base IRI."""
        return self.imported_iri or self.slug


class Fact(NamedTuple):
    id: int
    subject: Entry
    relation: str
    object: Entry
    status: str
    score: float
    is_scored: bool
    is_placement: bool  # no page states it
    decided_by: str  # in words
    known_from: str
    is_excluded: bool  # it comes only from excluded pages

    def __str__(self) -> str:
        return f"{self.subject.label} {reads_as(self.relation, self.object.label)} {self.object.label}"

    def order(self) -> tuple[str, str, str]:
        """Unlike row ids and the database's collation, this is the same in every workspace."""
        return self.subject.slug, self.relation, self.object.slug


class Quote(NamedTuple):
    """A page's best evidence for a fact."""

    page: str
    url: str
    sentence: str
    subject: str
    object: str
    proposers: list[str]
    source: str = ""  # its address, or its path as given


@dataclass
class Ontology:
    entries: list[Entry]  # by slug
    facts: list[Fact]  # in their order
    imports: list[str]
    faulty: list[str]  # each names a fact that is left out, and the reason
    blocked: list[str]  # the same for blocked terms' and excluded pages' facts, which the file must not name
    relabelled: list[str]
    disjoint: list[tuple[Entry, Entry]]
    has_core: bool
    added: list[AddedRelation]  # by name
