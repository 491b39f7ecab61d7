"""What a verdict on an open triple is worth: nothing if accepted facts settle it, and more the more hangs on it."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from relations.core.concepts import Concepts, Core
from relations.core.recognising import recogniser_of
from relations.lib.bulk import among, update_rows
from relations.lib.prepared import prepared
from relations.models import Hold, Moot, Status, Triple
from relations.models.triples import ACCEPTED, IN_ONTOLOGY, MACHINE_STATUSES, OPEN, status_in
from relations.ontology.disjointness import core_with_imports
from relations.ontology.kinds import keys_of
from relations.ontology.walking import above, below, reached
from relations.terms.rivals import Reading, readings_near, rivals_in

LINKS = ACCEPTED.filter(relation="isa")
# A held triple is right less often than its score says: 0.6 times as often, in the labelled triples.
HELD = 0.6
LEAST_BELOW, LEAST_STAKE = 10, 1.0  # for an accepted link to get a second look
SURE = 0.99  # as the core's own links are


class Change(NamedTuple):
    pk: int
    subject: int
    relation: str
    status: str
    weighed_in: bool
    reverse: int | None


class Row(NamedTuple):
    pk: int
    subject: int
    relation: str
    object: int
    status: str
    score: float
    hold: str
    is_reversed: bool
    moot: str
    weight: float
    stake: float


def affected_by(changed: Collection[int]) -> set[int]:
    """The triples to weigh again after these have changed. Only one that has come in or gone out affects others."""
    rows = list(map(Change._make, _changes(changed)))
    flipped = [row for row in rows if row.weighed_in != (row.status in IN_ONTOLOGY)]
    update_rows(Triple, ["weighed_in"], [(not row.weighed_in, row.pk) for row in flipped])
    return {row.pk for row in rows if row.status in MACHINE_STATUSES} | _hanging_on(flipped)


def open_beside(triples: Collection[int]) -> set[int]:
    """The open triples that a verdict on one of these could make moot."""
    near = _hanging_on(list(map(Change._make, _changes(triples))))
    return set(among(Triple.objects.filter(status_in(*OPEN)), "pk", near).values_list("pk", flat=True))


def _hanging_on(rows: Collection[Change]) -> set[int]:
    if not (own := {row.pk for row in rows}):
        return set()
    found = {rival.triple for _, rival in rivals_in(readings_near(own), own)}
    found.update(row.reverse for row in rows if row.reverse)
    if subjects := {row.subject for row in rows if row.relation == "isa"}:
        found.update(pk for (pk,) in _links_under(subjects))
    return found


def weigh(triples: Collection[int]) -> list[int]:
    """Returns those that have become moot, or ceased to be."""
    if not (rows := list(map(Row._make, _rows(triples)))):
        return []
    core, open_rows = core_with_imports(), {row.pk for row in rows if row.status in OPEN}
    tree, restated = _Tree(rows, core), _restated(open_rows, core)
    due = {row: (tree.moot(row) or Moot.RESTATED * (row.pk in restated), *tree.worth(row)) for row in rows}
    new = sorted((row.pk, row.moot, now) for row, now in due.items() if now != row[-3:])
    update_rows(Triple, ("moot", "weight", "stake"), [(*now, pk) for pk, _, now in new])
    return [pk for pk, was, (moot, *_) in new if bool(was) != bool(moot)]


@prepared
def _changes(triples: Collection[int]) -> QuerySet:
    marked = Triple.objects.annotate(reverse=Subquery(_reverse_in(Triple.objects.all()).values("pk")))
    return marked.filter(pk__in=triples).values_list(*Change._fields)


@prepared
def _links_under(terms: Collection[int]) -> QuerySet:
    """Those that start at or under these terms, and the held ones that end there."""
    heirs, links = below(terms, LINKS), _weighed().filter(relation="isa").values_list("pk")
    return links.filter(subject__in=heirs).union(links.filter(object__in=heirs).exclude(hold=""))


def _reverse_in(triples: QuerySet[Triple]) -> QuerySet[Triple]:
    return triples.filter(subject=OuterRef("object"), relation=OuterRef("relation"), object=OuterRef("subject"))


def _weighed() -> QuerySet[Triple]:
    """The open triples, and the accepted links that have something under them or a stake to lose."""
    has_children = Exists(LINKS.filter(object=OuterRef("subject")))
    is_weak = Q(has_children, relation="isa", status=Status.AUTO_ACCEPTED, score__lt=SURE)
    return Triple.objects.filter(status_in(*OPEN) | is_weak | Q(stake__gt=0))


@prepared
def _rows(triples: Collection[int]) -> QuerySet:
    marked = _weighed().annotate(is_reversed=Q(Exists(_reverse_in(ACCEPTED)), hold=Hold.REVERSE))
    return marked.filter(pk__in=triples).values_list(*Row._fields)


def _restated(triples: set[int], core: Core) -> set[int]:
    """The triples of which every sentence has an accepted rival. The machine's covers no more telling one."""
    classes_of, readings = recogniser_of(core).classes_of, readings_near(triples)

    def covers(rival: Reading, own: Reading) -> bool:
        if rival.triple__status != Status.AUTO_ACCEPTED or own.relation != "isa":
            return rival.triple__status in IN_ONTOLOGY
        return classes_of(own.object_text) <= core.closure(classes_of(rival.object_text))

    covered = {own for own, rival in rivals_in(readings, triples) if covers(rival, own)}
    return {own.triple for own in covered} - {own.triple for own in readings if own not in covered}


class _Tree:
    """The accepted links above and below some triples' ends."""

    def __init__(self, rows: Collection[Row], core: Core) -> None:
        self.core = core
        self.parents: dict[int, list[int]] = defaultdict(list)
        self.children: dict[int, list[int]] = defaultdict(list)
        self.concepts: dict[int, str] = {}
        ends = {end for row in rows if row.relation == "isa" for end in (row.subject, row.object)}
        for child, parent in _links_above(ends) if ends else ():
            self.parents[child].append(parent)
        tops = {row.subject for row in rows if row.relation == "isa" and not (row.hold and row.subject in self.parents)}
        for child, parent in _links_below(tops) if tops else ():
            self.children[parent].append(child)
        self._above: dict[int, set[int]] = {}
        self._sizes: dict[int, int] = {}
        if any(row.hold == Hold.DISJOINT for row in rows):
            keys = keys_of(ends.union(*self.parents.values()))
            self.concepts = {pk: core.by_key[key].label for pk, key in keys if key in core.by_key}

    def moot(self, row: Row) -> str:
        if row.relation != "isa" or row.status not in OPEN:
            return Moot.RULED_OUT if row.is_reversed else ""
        if row.object in self._ancestors(row.subject):
            return Moot.IMPLIED
        is_cycle = row.subject in self._ancestors(row.object)
        clashes = row.hold == Hold.DISJOINT and self.core.clashes(self._kinds(row.subject) | self._kinds(row.object))
        return Moot.RULED_OUT if is_cycle or clashes else ""

    def worth(self, row: Row) -> tuple[float, float]:
        """Its weight and its stake. A remark on a class ("software provides…") is seldom true of all its members."""
        if row.status == Status.AUTO_ACCEPTED and row.relation == "isa":
            heirs = self._size(row.subject)
            stake = round((1 - row.score) * heirs, 2)
            return row.weight, stake if heirs > LEAST_BELOW and stake >= LEAST_STAKE and row.score < SURE else 0
        if row.status not in OPEN:
            return row.weight, 0
        if row.relation != "isa" or (row.hold and self.parents.get(row.subject)):
            return HELD if row.hold else 1, 0
        if row.hold:  # it may yet be the link that gives a whole branch its place
            return round(HELD * math.log2(1 + self._size(row.subject)), 2), 0
        return self._size(row.subject) * max(len(self._ancestors(row.object) - self._ancestors(row.subject)), 1), 0

    def _ancestors(self, term: int) -> set[int]:
        """With the term itself."""
        if term not in self._above:
            self._above[term] = reached(term, self.parents)
        return self._above[term]

    def _size(self, term: int) -> int:
        if term not in self._sizes:
            self._sizes[term] = len(reached(term, self.children))
        return self._sizes[term]

    def _kinds(self, term: int) -> Concepts:
        above = self._ancestors(term)
        labels = (self.concepts[each] for each in above if each in self.concepts)
        return self.core.closure(labels).union(self.core.marks[each] for each in above & self.core.marks.keys())


@prepared
def _links_above(terms: Collection[int]) -> QuerySet:
    return LINKS.filter(subject__in=above(terms, LINKS)).values_list("subject", "object")


@prepared
def _links_below(terms: Collection[int]) -> QuerySet:
    return LINKS.filter(object__in=below(terms, LINKS)).values_list("subject", "object")
