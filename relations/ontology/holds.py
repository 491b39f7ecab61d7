"""Keeps the machine from accepting a triple that would break the ontology.

The `isa` links that have no hold never form a cycle, whatever their status. So no threshold can let one in.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from relations.core.concepts import Concepts, Core
from relations.language import wordnet
from relations.language.spelling import head_of
from relations.lib.bulk import among, listed, update_rows
from relations.lib.prepared import prepared
from relations.models import Decider, Evidence, Hold, Origin, Status, Term, Triple, Withdrawal
from relations.models.triples import PEOPLE_STATUSES
from relations.ontology import walking
from relations.ontology.children import IS_LIKELY
from relations.ontology.cycles import between_cycles, closing_links
from relations.ontology.kinds import Ascent, keys_of, kind_holds, moves_a_concept
from relations.ontology.walking import ids_in
from relations.terms.labels import LIKELY
from relations.terms.parents import EMPTY_HEADS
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
    due |= {pk: Hold.SWEEPING for (pk,) in _sweeping_claims(terms)}
    due |= _weaker_directions(terms)
    present = dict(_other_holds(terms)) | {link.pk: link.hold for link in (*links, *barred) if link.hold}
    changed = {pk for pk in due.keys() | present.keys() if due.get(pk) != present.get(pk)}
    update_rows(Triple, ["hold", "unweighed"], [(due.get(pk, ""), True, pk) for pk in sorted(changed)])
    return changed


@prepared
def _other_holds(terms: Collection[int]) -> QuerySet:
    held = Triple.objects.filter(subject__in=terms).exclude(hold="")
    return held.exclude(IS_LIVE, relation="isa").values_list("pk", "hold")


def _climb(terms: set[int], core: Core, short_of: Collection[int]) -> tuple[set[int], list[Ascent], list[Ascent]]:
    """These terms and those above them, their links, and the links that the core bars, which lead nowhere."""
    above, links, barred = set[int](), list[Ascent](), list[Ascent]()
    # The stored holds say which to skip. A second round is needed only where one of them is out of date.
    while starts := terms.difference(above, short_of):
        reached = _reached_from(starts, [*above, *short_of])
        above |= reached
        for link in map(Ascent._make, _links_from(reached)):
            (barred if moves_a_concept(link, core) and not link.is_decided else links).append(link)
        terms = {link.object for link in links}
    return above, links, barred


def _reached_from(terms: Collection[int], short_of: Collection[int]) -> set[int]:
    return (
        ids_in(walking.above(terms, _unbarred("object", short_of))) if short_of else {pk for (pk,) in _all_above(terms)}
    )


@prepared
def _all_above(terms: Collection[int]) -> QuerySet:
    return Term.objects.filter(pk__in=walking.above(terms, _unbarred("object", ()))).values_list("pk")


def heirs_of(terms: Collection[int], core: Core) -> set[int]:
    """The terms whose holds may follow from these terms' kinds. The kinds of the core's classes never change."""
    if not core.has_kinds:
        return set()
    below = {pk for pk, key in keys_of(terms) if key not in core.by_key}
    if below and _any_child(below):
        fixed = among(Term.objects.values_list("pk", flat=True), "key", core.by_key)
        below = ids_in(walking.below(below, _unbarred("subject", fixed)))
    # A term's only link has no rival, unless an import has made the term itself disjoint with something.
    return {term for term, _ in _with_several_links(below)} | (below & core.marks.keys())


@prepared
def _any_child(terms: Collection[int]) -> QuerySet:
    return LIVE.filter(relation="isa", object__in=terms).values_list("pk")[:1]


@prepared
def _with_several_links(terms: Collection[int]) -> QuerySet:
    sizes = LIVE.filter(relation="isa", subject__in=terms).values_list("subject").annotate(size=Count("pk"))
    return sizes.filter(size__gt=1)


def _unbarred(end: str, short_of: Collection[int]) -> QuerySet[Triple]:
    """The `isa` links that a walk may take. Every cycle through a term lies among those that it reaches."""
    return LIVE.filter(relation="isa").exclude(hold=Hold.CONCEPT).exclude(**{f"{end}__in": listed(short_of)})


@prepared
def _links_from(terms: Collection[int]) -> QuerySet:
    to_individual = Q(object__kind=Term.Kind.INDIVIDUAL)
    is_word = Q(subject__label__in=sorted(KIND_NOUNS))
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
    return marked.filter(subject__in=terms).values_list(*Ascent._fields)


@prepared
def _likely_statements(triples: Collection[int]) -> QuerySet:
    terms = ("triple__subject__definition", "triple__subject__label", "triple__object__label")
    fields = ("triple", "document", "lane", "subject_is_topic", "sentence", *terms)
    return Evidence.objects.filter(triple__in=triples, score__gte=LIKELY, doubt="").values_list(*fields)


def _passing_remarks(triples: set[int]) -> set[int]:
    """One wrong parent of "language" is wrong for every language. So it must be well attested, or go to a person."""
    documents, attested = defaultdict(set), set()
    for triple, document, lane, is_topic, sentence, definition, *labels in _likely_statements(triples):
        documents[triple].add(document)
        defines = is_topic and definition and sentence.startswith(definition[:20])
        if lane == BACKBONE or len(documents[triple]) >= WITNESSES or (defines and _fits_all_senses(*labels)):
            attested.add(triple)
    return triples - attested


def _fits_all_senses(subject: str, object: str) -> bool:
    """A document defines one sense of "process" or "server", but the backbone hangs every sense under the word."""
    parent = head_of(object)
    return parent not in EMPTY_HEADS and (subject not in KIND_NOUNS or wordnet.is_kind_of(subject, parent))


@prepared
def _sweeping_claims(terms: Collection[int]) -> QuerySet:
    """In OWL these are `value` restrictions. They are seldom meant, and one is enough to stall HermiT."""
    claims = LIVE.filter(~Q(relation="isa"), subject__kind=Term.Kind.CLASS, object__kind=Term.Kind.INDIVIDUAL)
    return claims.filter(subject__in=terms).values_list("pk")


@prepared
def _standings(triples: Collection[int]) -> QuerySet:
    fields = ("pk", "status", "known_from", "doubt", "score", "subject__slug", "object__slug")
    return Triple.objects.filter(pk__in=triples).values_list(*fields)


def surest_first(triples: Collection[int], last: Collection[int] = ()) -> list[int]:
    """People's verdicts outrank scores, as does an import not yet gated. Ties go by name, never by row."""
    ranked = (
        (PRECEDENCE.get(status, 0 if imported else 1), pk in last or bool(doubt), -score, *slugs, pk)
        for pk, status, imported, doubt, score, *slugs in _standings(triples)
    )
    return [pk for *_, pk in sorted(ranked)]


def two_way(triples: QuerySet[Triple], reverses: QuerySet[Triple]) -> QuerySet[Triple]:
    reverse = reverses.filter(subject=OuterRef("object"), relation=OuterRef("relation"), object=OuterRef("subject"))
    return triples.filter(Exists(reverse))


@prepared
def _two_way_claims(terms: Collection[int]) -> QuerySet:
    claims = two_way(LIVE.filter(~Q(relation="isa"), subject__in=terms), LIVE)
    return claims.values_list("pk", "subject", "relation", "object")


def _weaker_directions(terms: Collection[int]) -> dict[int, Hold]:
    ends = {end for _, subject, _, object in _two_way_claims(terms) for end in (subject, object)}
    claims = {pk: claim for pk, *claim in _two_way_claims(ends)}
    seen, weaker, asked = set(), {}, set(terms)
    for pk in surest_first(claims):
        subject, relation, object = claims[pk]
        if (object, relation, subject) in seen and subject in asked:
            weaker[pk] = Hold.REVERSE
        seen.add((subject, relation, object))
    return weaker
