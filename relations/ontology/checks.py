"""What is wrong with the ontology as it stands. Each check names a problem and its fix."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from relations.lib.bulk import among
from relations.models import Hold, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.cycles import between_cycles, closing_links
from relations.ontology.holds import LIVE, surest_first, two_way
from relations.vocabulary import reads_as

ACCEPTED = LIVE.filter(status__in=IN_ONTOLOGY)
# The machine accepts nothing that is held, so every fault involves a held triple that people accepted.
OVERRULED = LIVE.filter(status=Status.ACCEPTED).exclude(hold="")


class Problem(NamedTuple):
    check: str
    message: str
    fix: str
    triples: list[int]
    terms: list[int]


def findings() -> list[Problem]:
    return [*cycles(), *kind_conflicts(), *disjoint_kinds(), *both_directions(), *duplicate_labels()]


def cycles() -> Iterator[Problem]:
    """Those of three links or more. A cycle of two is a pair accepted in both directions."""
    rows = ACCEPTED.filter(relation="isa").values_list("pk", "subject", "object")
    links, seen = [], set()
    frontier = set(OVERRULED.filter(hold=Hold.CYCLE).values_list("object", flat=True))
    while frontier:
        seen |= frontier
        links += (step := list(among(rows, "subject", frontier)))
        frontier = {parent for _, _, parent in step} - seen
    suspects = {pk: (pk, child, parent) for pk, child, parent in between_cycles(links)}
    triples = {(child, parent): pk for pk, child, parent in suspects.values()}
    for path in closing_links(suspects[pk] for pk in surest_first(suspects)).values():
        if len(path) > 2:
            ring = [path[-1], *path]
            labels = dict(Term.objects.filter(pk__in=path).values_list("pk", "label"))
            message = " is a ".join(f"“{labels[term]}”" for term in ring) + ". That makes them all the same class."
            fix = "Reject the link that is wrong, or merge the terms if they are one."
            yield Problem("cycle", message, fix, [triples[pair] for pair in pairwise(ring)], path)


def kind_conflicts() -> Iterator[Problem]:
    rows = LIVE.filter(status=Status.ACCEPTED, relation="isa", object__kind=Term.Kind.INDIVIDUAL)
    by_object = defaultdict(list)
    for pk, object, label, subject in rows.values_list("pk", "object", "object__label", "subject__label"):
        by_object[label, object].append((subject, pk))
    for (label, object), some in sorted(by_object.items()):
        message = f"“{label}” is an individual, but “{min(some)[0]}” is accepted as a kind or an instance of it."
        fix = f"Make “{label}” a class, or reject the links to it."
        yield Problem("kind", message, fix, [pk for _, pk in sorted(some)], [object])


def disjoint_kinds() -> Iterator[Problem]:
    for triple in OVERRULED.filter(hold=Hold.DISJOINT).select_related("subject", "object").order_by("subject__slug"):
        message = f"“{triple.subject}” is accepted under “{triple.object}”, but is of a kind that cannot also be that."
        fix = "Reject the link that is wrong, or split the term if it is two things."
        yield Problem("disjoint", message, fix, [triple.pk], [triple.subject_id])


def both_directions() -> Iterator[Problem]:
    seen = set()
    for triple in two_way(OVERRULED, ACCEPTED).select_related("subject", "object").order_by("subject__slug", "pk"):
        subject, object, reads = triple.subject, triple.object, reads_as(triple.relation)
        reverse = Triple.objects.get(subject=object, relation=triple.relation, object=subject)
        if reverse.pk not in seen:
            seen.add(triple.pk)
            message = f"“{subject}” {reads} “{object}”, and “{object}” {reads} “{subject}”."
            fix = "Reject one of them, or merge the terms if they are one."
            yield Problem("both_directions", message, fix, [triple.pk, reverse.pk], [subject.pk, object.pk])


def duplicate_labels() -> Iterator[Problem]:
    shared = Term.objects.values("label").annotate(n=Count("*")).filter(n__gt=1).values("label")
    by_label = defaultdict(list)
    for label, pk in in_use(ACCEPTED).filter(label__in=shared).order_by("slug").values_list("label", "pk"):
        by_label[label].append(pk)
    for label, terms in sorted(by_label.items()):
        if len(terms) > 1:
            fix = "Merge them if they are one thing, or else rename one."
            yield Problem("duplicate_label", f"{len(terms)} terms are labelled “{label}”.", fix, [], terms)


def in_use(triples: QuerySet[Triple]) -> QuerySet[Term]:
    is_end = Exists(triples.filter(subject=OuterRef("pk"))) | Exists(triples.filter(object=OuterRef("pk")))
    return Term.objects.filter(is_end, merged_into=None)
