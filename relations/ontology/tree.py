"""The class tree, one level at a time. Each query reads only the accepted `isa` links."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Case, Count, Min, Q, QuerySet, When

from relations.core.choice import workspace_core
from relations.lib.bulk import among, listed
from relations.models import Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.walking import above, below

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


def roots(start: int = 0, veiled: Collection[int] = (), scope: Collection[int] = ()) -> Branch:
    """The scope's classes, or else the terms with children but no parent. The core's come first, then the largest."""
    links = _links(veiled)
    tops = Term.objects.filter(key__in=[key for key, each in workspace_core().by_key.items() if not each.parents])
    place = Case(When(object__in=listed(tops.values_list("pk", flat=True)), then=0), default=1)
    sizes = links.values_list("object").annotate(size=Count("*"))
    sizes = sizes.filter(object__in=scope) if scope else sizes.exclude(object__in=links.values("subject"))
    return _branch(list(sizes.order_by(place, "-size", "object")[start : start + BRANCH_SIZE + 1]), start)


def children(parent: Term, start: int = 0, veiled: Collection[int] = ()) -> Branch:
    """Those with most children first, then the leaves: classes before individuals, by label."""
    links = _links(veiled)
    direct = links.filter(object=parent).values_list("subject", flat=True)
    shown = _as_concepts(parent, links) if workspace_core() else set(direct)
    sizes = dict(among(links, "object", shown).values_list("object").annotate(Count("pk")))
    terms = sorted(
        among(Term.objects.values_list("pk", "kind", "label"), "pk", shown),
        key=lambda term: (-sizes.get(term[0], 0), term[1], term[2].casefold(), term[0]),
    )
    return _branch([(pk, sizes.get(pk, 0)) for pk, *_ in terms[start : start + BRANCH_SIZE + 1]], start)


def _as_concepts(parent: Term, links: QuerySet[Triple]) -> set[int]:
    """Much as in an export: an unshared wording gives way to its children, and a term is under its nearest parent."""
    direct = links.filter(object=parent)
    plain = Q(subject__title="", subject__edited=[], subject__imported_iri="", status=Status.AUTO_ACCEPTED)
    wordings = direct.filter(plain).exclude(subject__key__in=listed(workspace_core().by_key)).values("subject")
    beneath = links.filter(object__in=wordings)
    sizes = beneath.values_list("object").annotate(size=Count("*"), ruling=Min("status"))
    unshared = sizes.filter(Q(size=1) | Q(object__document_count=1), ruling=Status.AUTO_ACCEPTED)
    passed = {wording for wording, *_ in unshared}
    shown = set(among(links, "object", {parent.pk, *passed}).values_list("subject", flat=True)) - passed
    others = among(links.exclude(object=parent), "subject", shown).exclude(object__in=listed(passed))
    nearer = others.filter(object__in=below([parent.pk], links)).values_list("subject", flat=True)
    # In a cycle that people have accepted, every term has a nearer parent.
    return shown if is_under(parent, parent) else shown.difference(nearer)


def _branch(sizes: list[tuple[int, int]], start: int) -> Branch:
    terms = Term.objects.only("label", "kind").in_bulk([pk for pk, _ in sizes])
    nodes = [Node(terms[pk], size) for pk, size in sizes[:BRANCH_SIZE]]
    return Branch(nodes, start + BRANCH_SIZE if len(sizes) > BRANCH_SIZE else None)


def ancestors(term: Term, veiled: Collection[int] = ()) -> list[Term]:
    """One path from a root down to the term's parent, by the best link at each step. It stops at a cycle."""
    path = [term]
    while len(path) <= MOST_ANCESTORS:
        if not (upward := best_parents_first(_links(veiled).filter(subject=path[0]).exclude(object__in=path))):
            break
        path.insert(0, upward[0].object)
    return path[:-1]


def best_parents_first(links: QuerySet[Triple]) -> list[Triple]:
    """The core's concepts, the narrowest first. Then the classes that have a page, or that most pages name."""
    core = workspace_core()

    def merit(link: Triple) -> tuple:
        concept = core.by_key.get(link.object.key or "")
        depth = len(core.closure([concept.label])) if concept else 0
        return -depth, not link.object.title, link.object.document_count < 2, -link.score, link.object.slug

    return sorted(links.select_related("object"), key=merit)


def is_under(term: Term, ancestor: Term, but_for: Triple | None = None) -> bool:
    links = _links([but_for.pk] if but_for else [])
    return links.filter(object=ancestor, subject__in=above([term.pk], links)).exists()


def with_parents(terms: Iterable[Term], veiled: Collection[int] = ()) -> list[tuple[Term, list[str]]]:
    """Each term with its parents' labels, which tell namesakes apart."""
    parents: dict[Term, list[str]] = {term: [] for term in terms}
    by_id = {term.pk: labels for term, labels in parents.items()}
    upward = _links(veiled).filter(subject__in=by_id).order_by("-score")
    for child, label in upward.values_list("subject", "object__label"):
        by_id[child].append(label)
    return list(parents.items())
