"""The class tree, one level at a time. Each query reads only the accepted `isa` links."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Case, Count, QuerySet, When

from relations.core.choice import workspace_core
from relations.lib.bulk import listed
from relations.models import Term, Triple
from relations.models.triples import IN_ONTOLOGY

BRANCH_SIZE = 50
MOST_ANCESTORS = 12


class Node(NamedTuple):
    term: Term
    children: int


class Branch(NamedTuple):
    nodes: list[Node]
    next_start: int | None


def _links(veiled: Collection[int]) -> QuerySet[Triple]:
    """Showing a `veiled` link would tell an annotator how the first person judged it."""
    return Triple.objects.filter(relation="isa", status__in=IN_ONTOLOGY).exclude(pk__in=listed(veiled))


def roots(start: int = 0, veiled: Collection[int] = ()) -> Branch:
    """The terms with children but no parent, the core's first, then those with most children."""
    links = _links(veiled)
    tops = Term.objects.filter(key__in=[key for key, each in workspace_core().by_key.items() if not each.parents])
    place = Case(When(object__in=listed(tops.values_list("pk", flat=True)), then=0), default=1)
    sizes = links.values_list("object").annotate(size=Count("*")).exclude(object__in=links.values("subject"))
    return _branch(list(sizes.order_by(place, "-size", "object")[start : start + BRANCH_SIZE + 1]), start)


def children(parent: Term, start: int = 0, veiled: Collection[int] = ()) -> Branch:
    """Those with most children first, then the leaves: classes before individuals, by label."""
    below = _links(veiled).filter(object=parent)
    sizes = dict(_links(veiled).filter(object__in=below.values("subject")).values_list("object").annotate(Count("pk")))
    terms = sorted(
        below.values_list("subject", "subject__kind", "subject__label"),
        key=lambda term: (-sizes.get(term[0], 0), term[1], term[2].casefold(), term[0]),
    )
    return _branch([(pk, sizes.get(pk, 0)) for pk, *_ in terms[start : start + BRANCH_SIZE + 1]], start)


def _branch(sizes: list[tuple[int, int]], start: int) -> Branch:
    terms = Term.objects.only("label", "kind").in_bulk([pk for pk, _ in sizes])
    nodes = [Node(terms[pk], size) for pk, size in sizes[:BRANCH_SIZE]]
    return Branch(nodes, start + BRANCH_SIZE if len(sizes) > BRANCH_SIZE else None)


def ancestors(term: Term, veiled: Collection[int] = ()) -> list[Term]:
    """One path from a root down to the term's parent, by the best link at each step. It stops at a cycle."""
    path = [term]
    while len(path) <= MOST_ANCESTORS:
        upward = _links(veiled).filter(subject=path[0]).exclude(object__in=path).select_related("object")
        if not (link := upward.order_by("-score", "pk").first()):
            break
        path.insert(0, link.object)
    return path[:-1]


def is_under(term: Term, ancestor: Term, but_for: Triple | None = None) -> bool:
    links, seen, frontier = _links([but_for.pk] if but_for else []), set[int](), {term.pk}
    while frontier and ancestor.pk not in seen:
        frontier = set(links.filter(subject__in=listed(frontier)).values_list("object", flat=True)) - seen
        seen |= frontier
    return ancestor.pk in seen


def with_parents(terms: Iterable[Term], veiled: Collection[int] = ()) -> list[tuple[Term, list[str]]]:
    """Each term with its parents' labels, which tell namesakes apart."""
    parents: dict[Term, list[str]] = {term: [] for term in terms}
    by_id = {term.pk: labels for term, labels in parents.items()}
    upward = _links(veiled).filter(subject__in=by_id).order_by("-score")
    for child, label in upward.values_list("subject", "object__label"):
        by_id[child].append(label)
    return list(parents.items())
