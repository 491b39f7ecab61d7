"""Keeps the machine from accepting a triple that would break the ontology.

The `isa` links that have no hold never form a cycle, whatever their status. So no threshold can let one in.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from relations.core.concepts import Concepts, Core
from relations.language import wordnet
from relations.language.spelling import head_of
from relations.lib.bulk import among, listed, records, update_rows
from relations.models import Decider, Evidence, Hold, Origin, Status, Term, Triple, Withdrawal
from relations.models.triples import PEOPLE_STATUSES
from relations.ontology import walking
from relations.ontology.children import IS_LIKELY
from relations.ontology.cycles import between_cycles, closing_links
from relations.ontology.kinds import Ascent, kind_holds, moves_a_concept
from relations.ontology.walking import ids_in
from relations.terms.labels import LIKELY
from relations.terms.parents import EMPTY_HEADS
from relations.terms.triples import ends_of
from relations.values.field import KIND_NOUNS
from relations.values.vocabulary import BACKBONE

GENERAL = 3  # documents that name a class, from which others are likely to hang under it
WITNESSES = 3  # documents

# What people accepted stays in the ontology without evidence. A fact of a removed import only awaits the gate.
KEPT = Q(status=Status.ACCEPTED, withdrawn__in=(Withdrawal.NO_EVIDENCE, Withdrawal.EXCLUDED)) & ~Q(
    decider=Decider.IMPORT
)
IS_LIVE = Q(withdrawn="") | KEPT
LIVE = Triple.objects.filter(IS_LIVE)
# An imported fact counts before the gate has reached it.
IS_DECIDED = Q(status=Status.ACCEPTED) | (~Q(known_from="") & Q(sent_back=False) & ~Q(status__in=PEOPLE_STATUSES))
PRECEDENCE: dict[str, int] = {Status.ACCEPTED: 0, Status.REJECTED: 2}


def hold_around(terms: Collection[int], core: Core, climbed: dict[int, Concepts]) -> set[int]:
    """Sets and lifts the holds of the triples that start at these terms or above them. Returns those that changed.

    Calls that share `climbed`, with no link changing in between, do each term's `isa` links only once.
    """
    above, links, barred = _climb(set(terms), core, climbed)
    general = {link.pk for link in links if link.is_general and link.subject_key not in core.by_key}
    due = dict.fromkeys(_passing_remarks(general), Hold.INHERITED)
    due |= {link.pk: Hold.CONCEPT for link in (*links, *barred) if moves_a_concept(link, core)}
    due |= {link.pk: Hold.INDIVIDUAL for link in links if link.to_individual}
    # Links held above count here too, so that lifting such a hold cannot release a cycle.
    edges = [(link.pk, link.subject, link.object) for link in links]
    suspects = {pk: (pk, child, parent) for pk, child, parent in between_cycles(edges)}
    order = surest_first(suspects, last=due)
    due |= dict.fromkeys(closing_links(suspects[pk] for pk in order), Hold.CYCLE)
    usable = [link for link in links if link.is_decided and due.get(link.pk) != Hold.CYCLE or link.pk not in due]
    due |= kind_holds([link for link in usable if core.has_kinds and not link.is_rejected], above, climbed, core)
    due |= dict.fromkeys(_sweeping_claims(terms), Hold.SWEEPING)
    due |= _weaker_directions(terms)
    others = Triple.objects.exclude(hold="").exclude(IS_LIVE, relation="isa")
    present = dict(among(others.values_list("pk", "hold"), "subject", terms))
    present |= {link.pk: link.hold for link in (*links, *barred) if link.hold}
    changed = {pk for pk in due.keys() | present.keys() if due.get(pk) != present.get(pk)}
    update_rows(Triple, ["hold", "unweighed"], [(due.get(pk, ""), True, pk) for pk in sorted(changed)])
    return changed


def _climb(terms: set[int], core: Core, short_of: Collection[int]) -> tuple[set[int], list[Ascent], list[Ascent]]:
    """These terms and those above them, their links, and the links that the core bars, which lead nowhere."""
    above, links, barred = set[int](), list[Ascent](), list[Ascent]()
    # The stored holds say which to skip. A second round is needed only where one of them is out of date.
    while starts := terms.difference(above, short_of):
        reached = ids_in(walking.above(starts, _unbarred("object", [*above, *short_of])))
        above |= reached
        for link in _links_from(reached):
            (barred if moves_a_concept(link, core) and not link.is_decided else links).append(link)
        terms = {link.object for link in links}
    return above, links, barred


def heirs_of(terms: Collection[int], core: Core) -> set[int]:
    """The terms whose holds may follow from these terms' kinds. The kinds of the core's classes never change."""
    if not (core.has_kinds and terms):
        return set()
    fixed = set(among(Term.objects.values_list("pk", flat=True), "key", core.by_key))
    own = set(terms) - fixed
    below = ids_in(walking.below(own, _unbarred("subject", fixed))) if own else set()
    # A term's only link has no rival, unless an import has made the term itself disjoint with something.
    sizes = among(LIVE.filter(relation="isa"), "subject", below).values_list("subject").annotate(size=Count("pk"))
    return {term for term, _ in sizes.filter(size__gt=1)} | (below & core.marks.keys())


def _unbarred(end: str, short_of: Collection[int]) -> QuerySet[Triple]:
    """The `isa` links that a walk may take. Every cycle through a term lies among those that it reaches."""
    return LIVE.filter(relation="isa").exclude(hold=Hold.CONCEPT).exclude(**{f"{end}__in": listed(short_of)})


def _links_from(terms: Collection[int]) -> list[Ascent]:
    to_individual = Q(object__kind=Term.Kind.INDIVIDUAL)
    is_word = Q(subject__label__in=listed(KIND_NOUNS))
    children = LIVE.filter(object=OuterRef("subject"), relation="isa", score__gte=LIKELY)
    is_general = (
        Q(subject__kind=Term.Kind.CLASS) & (Q(subject__document_count__gte=GENERAL) | is_word) & Q(Exists(children))
    )
    marked = LIVE.filter(relation="isa").annotate(
        is_likely=IS_LIKELY | IS_DECIDED,
        is_decided=IS_DECIDED,
        is_rejected=Q(status=Status.REJECTED),
        is_placement=Exists(Evidence.objects.filter(triple=OuterRef("pk"), origin=Origin.NAMES)),
        to_individual=to_individual,
        is_general=is_general,
        subject_key=F("subject__key"),
        object_key=F("object__key"),
        mentions=F("subject__document_count"),
    )
    return list(records(Ascent, among(marked, "subject", terms)))


def _passing_remarks(triples: set[int]) -> set[int]:
    """One wrong parent of "language" is wrong for every language. So it must be well attested, or go to a person."""
    terms = ("triple__subject__definition", "triple__subject__label", "triple__object__label")
    fields = ("triple", "document", "lane", "subject_is_topic", "sentence", *terms)
    rows = among(Evidence.objects.filter(score__gte=LIKELY, doubt="").values_list(*fields), "triple", triples)
    documents, attested = defaultdict(set), set()
    for triple, document, lane, is_topic, sentence, definition, *labels in rows:
        documents[triple].add(document)
        defines = is_topic and definition and sentence.startswith(definition[:20])
        if lane == BACKBONE or len(documents[triple]) >= WITNESSES or (defines and _fits_all_senses(*labels)):
            attested.add(triple)
    return triples - attested


def _fits_all_senses(subject: str, object: str) -> bool:
    """A document defines one sense of "process" or "server", but the backbone hangs every sense under the word."""
    parent = head_of(object)
    return parent not in EMPTY_HEADS and (subject not in KIND_NOUNS or wordnet.is_kind_of(subject, parent))


def _sweeping_claims(terms: Collection[int]) -> QuerySet:
    """In OWL these are `value` restrictions. They are seldom meant, and one is enough to stall HermiT."""
    claims = LIVE.filter(~Q(relation="isa"), subject__kind=Term.Kind.CLASS, object__kind=Term.Kind.INDIVIDUAL)
    return among(claims.values_list("pk", flat=True), "subject", terms)


def surest_first(triples: Collection[int], last: Collection[int] = ()) -> list[int]:
    """People's verdicts outrank scores, as does an import not yet gated. Ties go by name, never by row."""
    fields = ("pk", "status", "known_from", "doubt", "score", "subject__slug", "object__slug")
    ranked = (
        (PRECEDENCE.get(status, 0 if imported else 1), pk in last or bool(doubt), -score, *slugs, pk)
        for pk, status, imported, doubt, score, *slugs in among(Triple.objects.values_list(*fields), "pk", triples)
    )
    return [pk for *_, pk in sorted(ranked)]


def two_way(triples: QuerySet[Triple], reverses: QuerySet[Triple]) -> QuerySet[Triple]:
    reverse = reverses.filter(subject=OuterRef("object"), relation=OuterRef("relation"), object=OuterRef("subject"))
    return triples.filter(Exists(reverse))


def _weaker_directions(terms: Collection[int]) -> dict[int, Hold]:
    rows = two_way(LIVE.filter(~Q(relation="isa"), subject__in=listed(terms)), LIVE)
    ends = ends_of(rows)
    if not ends:
        return {}
    pairs = two_way(LIVE.filter(~Q(relation="isa"), subject__in=listed(ends)), LIVE)
    claims = {pk: claim for pk, *claim in pairs.values_list("pk", "subject", "relation", "object")}
    seen, weaker, asked = set(), {}, set(terms)
    for pk in surest_first(claims):
        subject, relation, object = claims[pk]
        if (object, relation, subject) in seen and subject in asked:
            weaker[pk] = Hold.REVERSE
        seen.add((subject, relation, object))
    return weaker
