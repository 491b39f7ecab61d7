"""Stores the links that place terms in the tree. They are candidates like any other."""

from collections.abc import Collection

from django.db.models import QuerySet

from relations.core.concepts import Core
from relations.lib.bulk import among, insert_rows, listed
from relations.lib.prepared import prepared
from relations.models import Evidence, Origin, Triple
from relations.ontology.placing import Placement, placements_of
from relations.terms.triples import Statement, restate, triples_for
from relations.values.vocabulary import BACKBONE

LINKS = Evidence.objects.filter(origin=Origin.NAMES)


def place(terms: Collection[int], core: Core) -> set[int]:
    """Makes, replaces or withdraws the backbone links of these terms, and returns the triples concerned."""
    wanted = placements_of(terms, core)
    stored = {Placement(*placement): (pk, triple) for pk, triple, *placement in _stored(terms)}
    gone = [row for link, row in stored.items() if link not in wanted]
    new = sorted(wanted - stored.keys())
    if gone:
        among(Evidence.objects.all(), "pk", (pk for pk, _ in gone)).delete()
    parents = {link.parent for link in wanted ^ stored.keys() if core or " " in link.parent_label}
    bereft, linked = {triple for _, triple in gone}, _store(new) if new else set()
    if bereft or linked:
        restate(bereft.union(_outdated(linked)))
    # A parent is in the tree for as long as it has a child.
    return bereft | linked | (place(parents, core) if parents else set())


@prepared
def _stored(terms: Collection[int]) -> QuerySet:
    fields = ("pk", "triple", "triple__subject", "triple__object", "subject_text", "object_text", "starter_score")
    return LINKS.filter(triple__subject__in=terms).values_list(*fields)


def _outdated(triples: Collection[int]) -> list[int]:
    return list(Triple.objects.filter(pk__in=listed(triples), outdated=True).values_list("pk", flat=True))


def _store(links: list[Placement]) -> set[int]:
    triples = triples_for({(link.child, "isa", link.parent): [Statement(link.score, BACKBONE, "")] for link in links})
    fields = ("triple", "relation", "subject_text", "object_text", "starter_score", "score", "lane", "proposers")
    rows = (
        (triples[child, "isa", parent], "isa", *labels, score, score, BACKBONE, [BACKBONE], Origin.NAMES.value)
        for child, parent, *labels, score in links
    )
    insert_rows(Evidence, (*fields, "origin"), rows)
    return set(triples.values())
