"""The credence of an added relation's triple: what the collection says of its two ends. The weights are set by hand."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from relations.core.concepts import Concepts, Core
from relations.core.recognising import recogniser_of
from relations.models import AddedRelation, Term, Triple

# Log-odds for an end that is of a kind that the definition asks for, and for one that is known only as other kinds.
SUBJECT_FITS, SUBJECT_DIFFERS = 0.5, -1.5
OBJECT_FITS, OBJECT_DIFFERS = 2.0, -2.0
COMMON_SUBJECT, COMMON_OBJECT = -1.0, -1.5  # for a class: "programs are written in a high-level language"
LISTED_BESIDE_A_FIT = 1.5
OTHER_SUBJECTS, MOST_DOUBLINGS = 0.5, 2  # for each doubling of those that have the same object
SURE_WITNESS = 0.7


class Statement(NamedTuple):
    triple: int
    triple__subject: int
    triple__subject__kind: str
    relation: str
    triple__object: int
    triple__object__kind: str
    triple__object__label: str
    sentence: str
    pattern: str


def credences(
    statements: Collection[Statement],
    kinds: Mapping[int, Concepts],
    witnesses: Mapping[tuple[str, int], set[int]],
    added: Mapping[str, AddedRelation],
    core: Core,
) -> dict[int, float]:
    """`statements` are all those of some subjects. `witnesses` has the likely subjects of each relation and object."""

    def fit(wanted: Collection[str], known: Concepts) -> int:
        return 0 if not known or core.concepts.keys().isdisjoint(wanted) else -1 if known.isdisjoint(wanted) else 1

    def object_fit(said: Statement) -> int:
        known = kinds[said.triple__object] or core.closure(recogniser_of(core).classes_of(said.triple__object__label))
        return fit(added[said.relation].object_kinds, known)

    def parts(said: Statement) -> Iterator[float]:
        yield (0, SUBJECT_FITS, SUBJECT_DIFFERS)[fit(added[said.relation].subject_kinds, kinds[said.triple__subject])]
        yield (0, OBJECT_FITS, OBJECT_DIFFERS)[fits[said]]
        yield COMMON_SUBJECT * (said.triple__subject__kind == Term.Kind.CLASS)
        yield COMMON_OBJECT * (said.triple__object__kind == Term.Kind.CLASS)
        yield LISTED_BESIDE_A_FIT * (fits[said] < 1 and _list_of(said) in fitting_lists)
        others = witnesses.get((said.relation, said.triple__object), set())
        count = len(others) - (said.triple__subject in others)
        yield OTHER_SUBJECTS * min(int(math.log2(1 + count)), MOST_DOUBLINGS)

    fits = {said: object_fit(said) for said in statements}
    fitting_lists = {_list_of(it) for it in statements if fits[it] > 0 and it.triple__object__kind != Term.Kind.CLASS}
    found: dict[int, float] = defaultdict(lambda: -math.inf)
    for said in statements:
        found[said.triple] = max(found[said.triple], sum(parts(said)))
    return dict(found)


def _list_of(said: Statement) -> tuple:
    return said.triple__subject, said.relation, said.sentence, said.pattern


def unsettle(relation: str) -> None:
    """After its kinds may have changed."""
    Triple.objects.filter(relation=relation).update(outdated=True)
