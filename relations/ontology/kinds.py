"""The core's concepts that each term is under, and the `isa` links that go against them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple

from django.db.models import QuerySet

from relations.core.concepts import NOTHING, Concepts, Core
from relations.core.recognising import recogniser_of
from relations.lib.prepared import prepared
from relations.models import Evidence, Hold, Origin, Term

OWN_DOCUMENT = 4  # as many statements elsewhere
DEFINITION = 2  # times as much as the rest of its own document
SURE_NAME = 0.9  # a placement that scores less is a guess, not the term's own word
WELL_KNOWN = 6  # documents that name a term, from which one of them is likely to be misread
WITNESSES = 2  # other documents, whose word stands beside a term's own


class Ascent(NamedTuple):
    """An `isa` triple, as a step up the tree."""

    pk: int
    subject: int
    object: int
    hold: str
    score: float
    is_likely: bool
    is_decided: bool  # by people or an import
    is_rejected: bool
    is_placement: bool
    to_individual: bool
    is_general: bool
    subject_key: str | None
    object_key: str | None
    mentions: int  # the documents that name its subject


class Weight(NamedTuple):
    total: float = 0
    is_own: bool = False  # the subject's own name or document says it
    documents: int = 0


def moves_a_concept(link: Ascent, core: Core) -> bool:
    """The core alone places its own classes. A page may only repeat it: a compiler is a "tool"."""
    concept, parent = core.by_key.get(link.subject_key or ""), core.by_name.get(link.object_key or "")
    if not concept or link.is_placement:
        return False
    named = [parent.label] if parent else recogniser_of(core).ending_in(link.object_key or "")
    return core.closure(concept.parents).isdisjoint(named)


@prepared
def keys_of(terms: Collection[int]) -> QuerySet:
    return Term.objects.filter(pk__in=terms).values_list("pk", "key")


def kind_holds(
    links: Sequence[Ascent], terms: Collection[int], kinds: dict[int, Concepts], core: Core
) -> dict[int, Hold]:
    """Adds `terms` to `kinds`, which has the other terms above them. `links` start at `terms`, and form no cycle."""
    concepts = {pk: concept for pk, key in keys_of(terms) if (concept := core.by_key.get(key))}
    kinds |= dict.fromkeys(terms, NOTHING) | {pk: core.closure([each.label]) for pk, each in concepts.items()}
    kinds |= {pk: frozenset([core.marks[pk]]) for pk in core.marks.keys() & terms}
    upward = defaultdict(list)
    for link in links:
        upward[link.subject].append(link)
    rivals = (some for term, some in upward.items() if (some[1:] or term in core.marks) and term not in concepts)
    weights = _weights([link.pk for some in rivals for link in some])
    holds: dict[int, Hold] = {}
    order = {term: [link.object for link in some] for term, some in upward.items()}
    marks = frozenset(core.marks.values())
    for term in filter(order.__contains__, TopologicalSorter(order).static_order()):
        if term in concepts:
            kinds[term] = kinds[term].union(*(kinds[link.object] & marks for link in upward[term] if link.is_likely))
        else:
            kinds[term] = _choose(upward[term], weights, kinds, core, holds)
    for link in (link for term in concepts for link in upward[term] if link.is_decided):
        if core.clashes(kinds[link.subject] | kinds[link.object]):
            holds[link.pk] = Hold.DISJOINT
    return holds


def _choose(
    links: list[Ascent],
    weights: Mapping[int, Weight],
    kinds: Mapping[int, Concepts],
    core: Core,
    holds: dict[int, Hold],
) -> Concepts:
    """Takes the best supported link first, and holds each that goes against those taken."""

    def agrees(one: Ascent, other: Ascent) -> bool:
        ours, theirs = kinds[one.object], kinds[other.object]
        return one is other or (bool(ours & theirs) and not core.clashes(ours | theirs))

    def precedence(link: Ascent) -> tuple:
        support = sum(weights[other.pk].total for other in links if agrees(link, other))
        return not link.is_decided, not link.is_likely, -support, -link.score, sorted(kinds[link.object])

    def is_outvoted(link: Ascent) -> bool:
        """With no page to go by: it alone gives this top kind, and several documents give another."""
        likely = [other for other in links if other.is_likely and kinds[other.object]]
        against = sum(weights[other.pk].documents for other in likely if not agrees(link, other))
        return link in likely and against >= WITNESSES and sum(agrees(link, other) for other in likely) == 1

    taken = kinds[links[0].subject]
    if len(links) == 1 and not taken:
        return kinds[links[0].object] if links[0].is_likely else NOTHING
    own = NOTHING.union(*(kinds[link.object] for link in links if link.is_likely and weights[link.pk].is_own))
    for link in sorted(links, key=precedence):
        concepts, weight = kinds[link.object], weights[link.pk]
        is_remark = link.mentions >= WELL_KNOWN and not weight.is_own and weight.documents < WITNESSES
        is_stray = is_remark and (not (concepts and concepts <= own) if own else is_outvoted(link))
        if core.clashes(taken | concepts) > core.clashes(taken):
            holds[link.pk] = Hold.DISJOINT
        elif is_stray and link.is_likely:
            holds[link.pk] = Hold.STRAY
        if link.is_decided or (link.is_likely and link.pk not in holds):
            taken |= concepts
    return taken


@prepared
def _counted(triples: Collection[int]) -> QuerySet:
    counted = Evidence.objects.exclude(document__excluded=True).filter(triple__in=triples, doubt="")
    subject = "triple__subject__document", "triple__subject__definition"
    return counted.values_list("triple", "document", "origin", "score", "sentence", *subject)


def _weights(triples: Collection[int]) -> defaultdict[int, Weight]:
    best: dict[int, dict[int | None, float]] = defaultdict(dict)
    own = set()
    for triple, document, origin, score, sentence, home, definition in _counted(triples):
        if (origin == Origin.NAMES and score >= SURE_NAME) or (document is not None and document == home):
            own.add(triple)
            score *= OWN_DOCUMENT * (DEFINITION if definition and sentence.startswith(definition[:20]) else 1)
        best[triple][document] = max(score, best[triple].get(document, 0))
    weights = {triple: Weight(sum(some.values()), triple in own, len(some)) for triple, some in best.items()}
    return defaultdict(Weight, weights)
