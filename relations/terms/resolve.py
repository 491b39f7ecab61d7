"""The serial step that gives each piece of evidence its terms and its triple.

Documents are taken in the order of their titles, a batch to a transaction. What is left to do is marked in the database
(evidence with no triple; outdated triples; outdated and unplaced terms), so a killed run resumes to the same result.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from relations.core.choice import workspace_core
from relations.language.glossary import Glossary
from relations.language.spelling import is_proper
from relations.lib.batches import batches
from relations.lib.bulk import among, listed, update_rows, update_statistics
from relations.models import Document, Evidence, Pin, Term, Triple
from relations.terms.bearers import maker_kind
from relations.terms.describing import describe_outdated
from relations.terms.gazetteer import glossaries, load_gazetteer
from relations.terms.names import learn_names
from relations.terms.reader import Reader
from relations.terms.senses import Sense, Use
from relations.terms.storing import MANY_DOCUMENTS, USE_FIELDS, find_terms, make_terms, replace_families, surviving
from relations.terms.triples import STATEMENT_FIELDS, Claim, Statement, ends_of, mark_unplaced, triples_for
from relations.values.documents import SourceDocument

DOCUMENTS_A_BATCH = 600
MANY_TERMS = 3000  # new or touched, after which the query planner needs fresh statistics
UNRESOLVED = Evidence.objects.filter(triple=None)
UNREAD = Document.objects.filter(pk__in=UNRESOLVED.values("document"))


class End(NamedTuple):
    sense: Sense
    use: Use
    pinned: int | None


Ends = dict[int, tuple[End, End]]  # by evidence


def resolve() -> None:
    """The caller holds `terms_lock`, and brings the triples up to date afterwards."""
    learn_names()
    for batch in batches(_documents_to_read(), DOCUMENTS_A_BATCH):
        _attach_documents(batch)
    for batch in batches(list(UNRESOLVED.filter(document=None).order_by("pk").values_list("pk", flat=True)), 10_000):
        attach(Evidence.objects.filter(pk__in=listed(batch)))
    if Term.objects.filter(unplaced=True)[MANY_TERMS:].exists():
        update_statistics()
    _mark_bereft()
    describe_outdated()


def _attach_documents(documents: list[int]) -> None:
    # Asked for rows with no triple, SQLite would go through all of them for each batch.
    rows = among(Evidence.objects.values_list("pk", "triple"), "document", documents)
    attach(among(Evidence.objects.all(), "pk", (pk for pk, triple in rows if triple is None)))


def _mark_bereft() -> None:
    """The terms of triples that have lost their evidence."""
    bereft = Triple.objects.filter(~Exists(Evidence.objects.filter(triple=OuterRef("pk"))), outdated=True)
    _mark_outdated(ends_of(bereft))


def _mark_outdated(terms: Collection[int]) -> None:
    among(Term.objects.filter(document_count__lt=MANY_DOCUMENTS, outdated=False), "pk", terms).update(outdated=True)


def _titles_to_read() -> list[tuple[str, int]]:
    return sorted(UNREAD.exclude(title="").values_list("title", "pk"))


def _documents_to_read() -> list[int]:
    return [pk for _, pk in _titles_to_read() + sorted(UNREAD.filter(title="").values_list("text", "pk"))]


def attach(evidence: QuerySet[Evidence]) -> dict[int, int]:
    """Gives each piece of evidence the triple that its words mean, and returns those by evidence id."""
    ends = _read(evidence)
    try:
        return _store(ends, evidence)
    except IntegrityError:
        # A person's fix has made one of the same terms or triples meanwhile.
        return _store(ends, evidence)


def _read(evidence: QuerySet[Evidence]) -> Ends:
    fields = [f"{side}_{name}" for side in ("subject", "object") for name in USE_FIELDS]
    core = workspace_core()
    uses: dict[int | None, dict[int, tuple[Use, Use]]] = defaultdict(dict)
    for pk, relation, score, document, *ends in evidence.values_list(
        "pk", "relation", "starter_score", "document", *fields
    ):
        object = Use._make((*ends[len(USE_FIELDS) :], relation, True, score, document, False))
        is_maker = relation == "isa" and is_proper(ends[0]) and bool(maker_kind(object.text, core))
        subject = Use._make((*ends[: len(USE_FIELDS)], relation, False, score, document, is_maker))
        uses[document][pk] = subject, object
    documents = glossaries(document for document in uses if document)
    readers = {
        document: Reader(documents[document] if document else Glossary(SourceDocument("", "")), document)
        for document in uses
    }
    names: set[str] = set()
    titles: set[str] = set()
    for document, reader in readers.items():
        here = [use for pair in uses[document].values() for use in pair]
        names.update(reader.names_needed(here))
        titles.update(reader.titles_needed(here))
    gazetteer, pins = load_gazetteer(names, titles), _pins(documents)

    def end(use: Use) -> End:
        return End(
            readers[use.document].sense_of(use, gazetteer), use, pins.get((use.document, use.text)) if pins else None
        )

    return {pk: (end(subject), end(object)) for some in uses.values() for pk, (subject, object) in some.items()}


def _pins(documents: Collection[int]) -> dict[tuple[int | None, str], int]:
    rows = among(Pin.objects.values_list("document", "text", "term"), "document", documents)
    return {(document, text): surviving(term) for document, text, term in rows}


@transaction.atomic
def _store(ends: Ends, evidence: QuerySet[Evidence]) -> dict[int, int]:
    terms = _terms_for(ends)
    statements: dict[Claim, list[Statement]] = defaultdict(list)
    claims = {}
    # Read again inside the transaction: a document may have been extracted anew meanwhile.
    for pk, *values in evidence.values_list("pk", *STATEMENT_FIELDS):
        if pk in ends:
            subject, object = (end.pinned or terms[end.sense.key] for end in ends[pk])
            claims[pk] = claim = (subject, ends[pk][0].use.relation, object)
            statements[claim].append(Statement(*values))
    triples = triples_for(statements)
    attached = {pk: triples[claim] for pk, claim in claims.items()}
    update_rows(Evidence, ["triple"], [(triple, pk) for pk, triple in attached.items()])
    # A new term was described from all its mentions, and these must not count.
    excluded = (claim for claim, some in statements.items() if any(each.excluded for each in some))
    _mark_outdated({term for subject, _, object in excluded for term in (subject, object)})
    return attached


def _terms_for(ends: Ends) -> dict[str, int]:
    readings, pinned = defaultdict(list), set()
    for pair in ends.values():
        for sense, use, pin in pair:
            if pin:
                pinned.add(pin)
            else:
                readings[sense.key].append((sense, use))
    found = find_terms(readings)
    known = pinned | set(found.values())
    mark_unplaced(known)
    _mark_outdated(known)
    made = make_terms({key: some for key, some in readings.items() if key not in found})
    replace_families(among(Term.objects.filter(established=True), "pk", made.values()).values_list("family", flat=True))
    return found | made
