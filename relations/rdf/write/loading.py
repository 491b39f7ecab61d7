"""Reads an export's contents from the database. Call these inside one `consistent_read`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.lib.batches import batches
from relations.models import Evidence, ImportedOntology, ReleasedName, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.rdf.metadata import Metadata, inherited_iris
from relations.rdf.write.contents import Entry, Fact, Ontology, Options, Quote
from relations.rdf.write.repairs import distinct_iris, distinct_labels, split_blocked, split_by_fault
from relations.terms.storing import surviving
from relations.terms.triples import NO_EVIDENCE
from relations.values.vocabulary import RELATIONS

BATCH = 2000
ENTRY_FIELDS = ("pk", "slug", "label", "kind", "imported_iri", "aliases", "definition", "url", "blocked", "is_purpose")
FACT_FIELDS = ("pk", "subject", "relation", "object", "status", "score", "lane", "decided_by", "known_from")
QUOTE_FIELDS = ("page__title", "page__url", "sentence", "subject_text", "object_text", "proposers")


class _Entries(dict[int, Entry]):
    """Terms by id, read a batch at a time."""

    def __init__(self, metadata: Metadata) -> None:
        self.base_iri, self.inherited = metadata.base_iri, inherited_iris()

    def load(self, ids: set[int]) -> None:
        for batch in batches(sorted(ids - self.keys()), BATCH):
            rows = Term.objects.filter(pk__in=batch).values_list(*ENTRY_FIELDS)
            for pk, slug, label, kind, iri, *rest in rows:
                # A term imported from one of our own exports is still our own.
                iri = "" if iri == self.base_iri + slug else iri or self.inherited.get(pk, "")
                self[pk] = Entry(pk, slug, label, kind == Term.Kind.CLASS, iri, *rest)


def load_facts(options: Options, metadata: Metadata) -> list[Fact]:
    return _facts(_exported(options, _imports(metadata)), _Entries(metadata))


def load_ontology(options: Options, metadata: Metadata) -> Ontology:
    """The accepted facts and their terms, mended so that they are valid OWL."""
    terms, imports = _Entries(metadata), _imports(metadata)
    accepted, blocked = split_blocked(_facts(_exported(options, imports), terms))
    inherited = _facts(Triple.objects.filter(relation="isa", known_from__in=imports), terms) if imports else []
    facts, faulty = split_by_fault(accepted, inherited)
    used = {entry for fact in facts for entry in (fact.subject, fact.object)}
    entries = sorted(used | _released(terms, used, options), key=lambda entry: (entry.slug, entry.deprecated))
    distinct_iris(entries, metadata.base_iri)
    return Ontology(entries, facts, imports, faulty, blocked, distinct_labels(entries))


def _imports(metadata: Metadata) -> list[str]:
    named = ImportedOntology.objects.exclude(iri="").values_list("iri", flat=True)
    return sorted(iri for iri in named if iri not in (metadata.ontology_iri, metadata.base_iri))


def _exported(options: Options, imports: list[str]) -> QuerySet[Triple]:
    if options.every_status:
        # Merges and edited pages leave behind triples that nothing states and nobody judged.
        return Triple.objects.exclude(status=Status.AUTO_REJECTED, withdrawn=NO_EVIDENCE)
    triples = Triple.objects.filter(status__in=[Status.ACCEPTED] if options.people_only else IN_ONTOLOGY)
    if not imports:
        return triples
    # An imported ontology keeps its own axioms. One is repeated only to carry the sentence that states it.
    stated = Evidence.objects.filter(triple=OuterRef("pk"), page__excluded=False)
    return triples.filter(~Q(known_from__in=imports) | Exists(stated))


def _facts(triples: QuerySet[Triple], terms: _Entries) -> list[Fact]:
    rows = list(triples.values_list(*FACT_FIELDS))
    terms.load({row[1] for row in rows} | {row[3] for row in rows})
    facts = (Fact(row[0], terms[row[1]], row[2], terms[row[3]], *row[4:]) for row in rows)
    return sorted(facts, key=Fact.order)


def _released(terms: _Entries, used: set[Entry], options: Options) -> set[Entry]:
    """What it takes to keep every published IRI: a deprecated entry for each one out of use, and its replacement."""
    names = list(ReleasedName.objects.values_list("term", "term__merged_into", "slug", "label", "kind"))
    heirs = {term: surviving(winner) if winner else term for term, winner, *_ in names}
    terms.load(set(heirs.values()))
    retired = [(terms[heirs[term]], slug, label, kind == Term.Kind.CLASS) for term, _, slug, label, kind in names]
    if options.people_only:  # a term that it lacks may well be in use in the whole ontology
        retired = [name for name in retired if name[0] in used]
    replacements = {heir for heir, slug, *_ in retired if heir.name != slug and not heir.blocked}
    kept = used | replacements
    return replacements | {
        Entry(heir.id, slug, label, is_class, deprecated=True, replacement=heir if heir in kept else None)
        for heir, slug, label, is_class in retired
        if heir.name != slug or heir not in kept
    }


def quoted_facts(facts: Sequence[Fact], options: Options) -> Iterator[tuple[Fact, list[Quote]]]:
    """Each fact with one quote a page, best first. Only a batch of sentences is in memory at a time."""
    if not options.provenance:
        yield from ((fact, []) for fact in facts)
        return
    for batch in batches(facts, BATCH):
        evidence = Evidence.objects.filter(triple__in=[fact.id for fact in batch]).exclude(page__excluded=True)
        rows = defaultdict(list)
        for row in evidence.values_list("triple", "doubt", "lane", "score", *QUOTE_FIELDS):
            rows[row[0]].append(row)
        for fact in batch:
            yield fact, _best_quotes(rows[fact.id])


def _best_quotes(rows: list[Any]) -> list[Quote]:
    # A page that doubts or denies a fact is no source for it while another states it plainly.
    stated = [row for row in rows if row[4] is not None]
    ranked = [row for row in stated if not row[1]] or stated or rows
    if len(ranked) > 1:
        ranked.sort(key=lambda row: (row[2] not in RELATIONS, -row[3], row[4] or "", row[6:]))
    quotes: dict[str, Quote] = {}
    for _, _, _, _, page, url, sentence, *words in ranked:
        # Pages from candidate files have no title, and a sentence each.
        quotes.setdefault(page or sentence, Quote(page or "", url or "", sentence, *words))
    return list(quotes.values())
