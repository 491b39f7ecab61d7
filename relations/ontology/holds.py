"""Keeps the machine from accepting a triple that would break the ontology.

The `isa` links that have no hold never form a cycle, whatever their status. So no threshold can let one in.
"""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.models import Status, Term, Triple
from relations.ontology.cycles import between_cycles, closing_links
from relations.ontology.rows import among, update_rows

CYCLE = "It would close a cycle of “is a” links."
INDIVIDUAL = "Its object is an individual, and nothing can be a kind of an individual."
REVERSE = "The same is claimed, more surely, in the other direction."

LIVE = Triple.objects.filter(withdrawn="")
PRECEDENCE: dict[str, int] = {Status.ACCEPTED: 0, Status.REJECTED: 2}


class Link(NamedTuple):
    pk: int
    subject: int
    object: int
    hold: str
    object_kind: str


def hold_around(terms: Collection[int]) -> set[int]:
    """Sets and lifts the holds of the triples that start at these terms or above them. Returns those that changed."""
    links = _links_above(terms)
    due = {link.pk: INDIVIDUAL for link in links if link.object_kind == Term.Kind.INDIVIDUAL}
    # Links to individuals count here too, so that changing a term's kind cannot release a cycle.
    suspects = {link[0]: link for link in between_cycles([link[:3] for link in links])}
    due |= dict.fromkeys(closing_links(suspects[pk] for pk in surest_first(suspects)), CYCLE)
    due |= _weaker_directions(terms)
    present = dict(Triple.objects.filter(subject__in=terms).exclude(hold="").values_list("pk", "hold"))
    present |= {link.pk: link.hold for link in links if link.hold}
    changed = {pk for pk in due.keys() | present.keys() if due.get(pk) != present.get(pk)}
    update_rows(Triple, ["hold"], [(due.get(pk, ""), pk) for pk in sorted(changed)])
    return changed


def _links_above(terms: Collection[int]) -> list[Link]:
    """Every cycle through one of the terms lies among these."""
    rows = LIVE.filter(relation="isa").values_list("pk", "subject", "object", "hold", "object__kind")
    links, seen, frontier = [], set(terms), set(terms)
    while frontier:
        step = [Link(*row) for row in among(rows, "subject", frontier)]
        links += step
        frontier = {link.object for link in step} - seen
        seen |= frontier
    return links


def surest_first(triples: Collection[int]) -> list[int]:
    """People's verdicts outrank scores. Ties go by name, never by row."""
    fields = ("pk", "status", "doubt", "score", "subject__slug", "object__slug")
    rows = among(Triple.objects.values_list(*fields), "pk", triples)
    ranked = ((PRECEDENCE.get(status, 1), bool(doubt), -score, s, o, pk) for pk, status, doubt, score, s, o in rows)
    return [row[-1] for row in sorted(ranked)]


def two_way(triples: QuerySet[Triple], reverses: QuerySet[Triple]) -> QuerySet[Triple]:
    reverse = reverses.filter(subject=OuterRef("object"), relation=OuterRef("relation"), object=OuterRef("subject"))
    return triples.filter(Exists(reverse))


def _weaker_directions(terms: Collection[int]) -> dict[int, str]:
    rows = two_way(LIVE.filter(~Q(relation="isa"), subject__in=terms), LIVE)
    ends = {end for pair in rows.values_list("subject", "object") for end in pair}
    if not ends:
        return {}
    pairs = two_way(LIVE.filter(~Q(relation="isa"), subject__in=ends), LIVE)
    claims = {pk: claim for pk, *claim in pairs.values_list("pk", "subject", "relation", "object")}
    seen, weaker, asked = set(), {}, set(terms)
    for pk in surest_first(claims):
        subject, relation, object = claims[pk]
        if (object, relation, subject) in seen and subject in asked:
            weaker[pk] = REVERSE
        seen.add((subject, relation, object))
    return weaker
