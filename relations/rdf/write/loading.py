"""Reads an export's contents from the database. Call these inside one `consistent_read`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.batches import batches
from relations.lib.bulk import among, listed, records
from relations.lib.errors import UserError
from relations.models import (
    AddedRelation,
    Document,
    Evidence,
    ImportedOntology,
    Origin,
    ReleasedName,
    Status,
    Term,
    Triple,
    Withdrawal,
)
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.deciders import Deciders
from relations.ontology.disjointness import core_with_imports, imported_groups
from relations.ontology.scope import classes_named, part_under, scope_classes
from relations.rdf.metadata import Metadata, inherited_iris
from relations.rdf.write.concepts import as_concepts, disjoint_pairs
from relations.rdf.write.contents import Entry, Fact, Ontology, Options, Quote
from relations.rdf.write.repairs import distinct_iris, distinct_labels, split_blocked, split_by_fault
from relations.terms.ranking import Shown, best_first
from relations.terms.storing import surviving
from relations.terms.triples import ends_of
from relations.values.vocabulary import BACKBONE

BATCH = 2000


class _TermRow(NamedTuple):
    pk: int
    slug: str
    label: str
    kind: str
    imported_iri: str
    aliases: list[str]
    definition: str
    url: str
    blocked: bool
    is_purpose: bool
    document: int | None
    document_count: int
    key: str | None
    edited: list[str]
    document__wikidata: str | None


class _TripleRow(NamedTuple):
    pk: int
    subject: int
    relation: str
    object: int
    status: str
    score: float
    lane: str | None
    decider: str
    deciding_model: int | None
    deciding_people: list[int]
    known_from: str


class _Entries(dict[int, Entry]):
    """Terms by id, read a batch at a time."""

    def __init__(self, metadata: Metadata) -> None:
        self.base_iri, self.inherited = metadata.base_iri, inherited_iris()
        self.core, self.released = core_with_imports(), set(ReleasedName.objects.values_list("term", flat=True))

    def load(self, ids: set[int]) -> None:
        for batch in batches(sorted(ids - self.keys()), BATCH):
            self.update((row.pk, self._entry(row)) for row in records(_TermRow, among(Term.objects.all(), "pk", batch)))

    def _entry(self, row: _TermRow) -> Entry:
        # A term imported from one of our own exports is still our own.
        is_own = row.imported_iri == self.base_iri + row.slug
        concept, named = self.core.by_key.get(row.key or ""), self.core.by_name.get(row.key or "")
        return Entry(
            id=row.pk,
            slug=row.slug,
            label=row.label,
            is_class=row.kind == Term.Kind.CLASS,
            imported_iri="" if is_own else row.imported_iri or self.inherited.get(row.pk, ""),
            aliases=row.aliases,
            definition=row.definition,
            url=row.url,
            wikidata=row.document__wikidata or "",
            blocked=row.blocked,
            is_purpose=row.is_purpose,
            has_page=bool(row.url or row.document),
            documents=row.document_count,
            concept=concept.label if concept else "",
            mark=concept.label if concept else self.core.marks.get(row.pk, ""),
            synonym_of=named.label if named and not concept and row.kind == Term.Kind.CLASS else "",
            is_settled=bool(row.edited or row.imported_iri) or row.pk in self.released,
        )


def load_facts(options: Options, metadata: Metadata) -> list[Fact]:
    return _in_scope(options, _Entries(metadata), _imports(metadata))


def load_ontology(options: Options, metadata: Metadata) -> Ontology:
    """The accepted facts and their terms, mended so that they are valid OWL."""
    terms, imports = _Entries(metadata), _imports(metadata) if options.link_imports else []
    accepted, blocked = split_blocked(_in_scope(options, terms, imports))
    inherited = _facts(Triple.objects.filter(relation="isa", known_from__in=imports), terms) if imports else []
    facts, faulty = split_by_fault(accepted, inherited)
    facts = as_concepts(facts, terms.core) if terms.core else facts
    theirs = set() if options.under or imports or scope_of(options) else _imported_as_disjoint(terms)
    known = split_by_fault([*facts, *inherited], [])[0] if inherited else facts
    disjoint, broken = disjoint_pairs(known, theirs, terms.core)
    used = theirs.union(*((fact.subject, fact.object) for fact in facts))
    entries = sorted(used | _released(terms, used, options), key=lambda entry: (entry.slug, entry.deprecated))
    distinct_iris(entries, metadata.base_iri)
    disjoint = [pair for pair in disjoint if used.issuperset(pair)]
    stated = {fact.relation for fact in facts}
    added = [each for each in AddedRelation.objects.order_by("name") if each.enabled or each.name in stated]
    labels = distinct_labels(entries, [each.wording for each in added])
    return Ontology(entries, facts, imports, faulty + broken, blocked, labels, disjoint, bool(terms.core), added)


def _imported_as_disjoint(terms: _Entries) -> set[Entry]:
    """Such a class is in use though no fact names it."""
    terms.load(ids := {pk for group in imported_groups() for pk, _ in group})
    return {terms[pk] for pk in ids if not terms[pk].blocked}


def _in_scope(options: Options, terms: _Entries, imports: list[str]) -> list[Fact]:
    triples = _of_wanted_status(options).exclude(pk__in=listed(options.veiled))
    if classes := [term.pk for term in classes_named(options.under) or scope_of(options)]:
        triples = part_under(classes, triples)
        if not options.under and not triples.exists():
            scope = ", ".join(map(str, scope_of(options)))
            raise UserError(f"The scope ({scope}) holds no accepted fact. Change it, or switch it off.")
    if imports and not options.every_status:
        # An imported ontology keeps its own axioms. One is repeated only to carry the sentence that states it.
        stated = Evidence.objects.filter(triple=OuterRef("pk"), document__excluded=False)
        triples = triples.filter(~Q(known_from__in=imports) | Exists(stated))
    return _facts(triples, terms)


def scope_of(options: Options) -> list[Term]:
    """The saved scope's classes, if this export keeps to it."""
    return [] if options.whole or options.under or options.every_status else list(scope_classes())


def _imports(metadata: Metadata) -> list[str]:
    named = ImportedOntology.objects.exclude(iri="").values_list("iri", flat=True)
    return sorted(iri for iri in named if iri not in (metadata.ontology_iri, metadata.base_iri))


def _of_wanted_status(options: Options) -> QuerySet[Triple]:
    if options.every_status:
        # Merges and edited documents leave behind triples that nothing states and nobody judged.
        return Triple.objects.exclude(status=Status.AUTO_REJECTED, withdrawn=Withdrawal.NO_EVIDENCE)
    return Triple.objects.filter(status__in=[Status.ACCEPTED] if options.people_only else IN_ONTOLOGY)


def _facts(triples: QuerySet[Triple], terms: _Entries) -> list[Fact]:
    rows, deciders, excluded = list(records(_TripleRow, triples)), Deciders(), _from_excluded_documents()
    terms.load({end for row in rows for end in (row.subject, row.object)})
    facts = (
        Fact(
            id=row.pk,
            subject=terms[row.subject],
            relation=row.relation,
            object=terms[row.object],
            status=row.status,
            score=row.score,
            is_scored=row.lane is not None,
            is_placement=row.lane == BACKBONE,
            decided_by=deciders.of(row),
            known_from=row.known_from,
            is_excluded=row.pk in excluded,
        )
        for row in rows
    )
    return sorted(facts, key=Fact.order)


def _from_excluded_documents() -> set[int]:
    """The triples that only they state, and the backbone links of the terms that only they name."""
    stated = _stated_on_excluded_documents()
    counted = Evidence.objects.exclude(document__excluded=True)
    only_there = stated.filter(~Exists(counted.filter(triple=OuterRef("pk"))))
    links = among(Triple.objects.filter(lane=BACKBONE), "subject", _named_nowhere_else(ends_of(stated)))
    return {*only_there.values_list("pk", flat=True), *links.values_list("pk", flat=True)}


def _stated_on_excluded_documents() -> QuerySet[Triple]:
    excluded = Evidence.objects.filter(document__in=Document.objects.filter(excluded=True))
    return Triple.objects.filter(pk__in=excluded.values("triple"))


def _named_nowhere_else(terms: set[int]) -> set[int]:
    """Than on excluded documents."""
    named = Evidence.objects.exclude(document__excluded=True).exclude(origin=Origin.NAMES)
    unnamed = (~Exists(named.filter(**{f"triple__{side}": OuterRef("pk")})) for side in ("subject", "object"))
    return set(among(Term.objects.filter(*unnamed).values_list("pk", flat=True), "pk", terms))


def _released(terms: _Entries, used: set[Entry], options: Options) -> set[Entry]:
    """What it takes to keep every published IRI: a deprecated entry for each one out of use, and its replacement."""
    names = list(ReleasedName.objects.values_list("term", "term__merged_into", "slug", "label", "kind"))
    heirs = {term: surviving(winner) if winner else term for term, winner, *_ in names}
    terms.load(set(heirs.values()))
    # An exclusion outranks that: a released label may be the excluded document's own words.
    touched = ends_of(_stated_on_excluded_documents()) & set(heirs.values())
    withheld = _named_nowhere_else(touched)
    retired = [
        (terms[heir], slug, terms[heir].label if heir in touched else label, kind == Term.Kind.CLASS)
        for term, _, slug, label, kind in names
        # A term that a partial export lacks may well be in use in the whole ontology.
        if terms[heir := heirs[term]] in used or not (options.people_only or options.under or heir in withheld)
    ]
    replacements = {heir for heir, slug, *_ in retired if heir.name != slug and not heir.blocked}
    kept = used | replacements
    return replacements | {
        Entry(heir.id, slug, label, is_class, deprecated=True, replacement=heir if heir in kept else None)
        for heir, slug, label, is_class in retired
        if heir.name != slug or heir not in kept
    }


def quoted_facts(facts: Sequence[Fact], options: Options) -> Iterator[tuple[Fact, list[Quote]]]:
    """Each fact with one quote a document, best first. Only a batch of sentences is in memory at a time."""
    if not options.provenance:
        yield from ((fact, []) for fact in facts)
        return
    for batch in batches(facts, BATCH):
        ids = [fact.id for fact in batch]
        evidence, proposers = (
            best_first(ids),
            dict(among(Evidence.objects.values_list("pk", "proposers"), "triple", ids)),
        )
        for fact in batch:
            yield fact, [_quote(row, proposers[row.pk]) for row in _one_a_document(evidence[fact.id])]


def _one_a_document(rows: list[Shown]) -> Iterable[Shown]:
    # A document that doubts or denies a fact is no source for it while another states it plainly.
    stated = [row for row in rows if row.document]
    best: dict[int | None, Shown] = {}
    for row in [row for row in stated if not row.doubt] or stated or rows:
        best.setdefault(row.document, row)
    return best.values()


def _quote(row: Shown, proposers: list[str]) -> Quote:
    page, url, source = (
        row.document__title or "",
        row.document__url or "",
        row.document__url or row.document__path or "",
    )
    return Quote(page, url, row.sentence, row.subject_text, row.object_text, proposers, source)
