"""A core ontology as plain data: its concepts, what is above each, and which exclude each other."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Self

from relations.language.spelling import plain_key

Concepts = frozenset[str]  # labels
Clashes = frozenset[tuple[str, str]]
NOTHING: Concepts = frozenset()


@dataclass(frozen=True)
class Concept:
    label: str
    definition: str = ""
    parents: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    endings: tuple[str, ...] = ()  # a phrase that ends so is one of these
    hints: tuple[str, ...] = ()  # one that ends so may be
    modifiers: tuple[str, ...] = ()  # with one of these, whatever is under all its parents is one
    cues: tuple[str, ...] = ()  # a purpose with all the words of one of these is a case of it
    vetoes: tuple[str, ...] = ()
    makes: bool = False  # what produces something, and has no other kind, is one of these
    is_setting: bool = False  # in a title's brackets it says where a thing belongs, not what it is

    @property
    def names(self) -> tuple[str, ...]:
        return self.label, *self.synonyms


class Core:
    def __init__(self, concepts: Iterable[Concept] = (), disjoint: Iterable[tuple[str, str]] = ()) -> None:
        self.concepts = {concept.label: concept for concept in concepts}
        self.rivals: dict[str, set[str]] = defaultdict(set)
        for one, other in disjoint:
            self.rivals[one].add(other)
            self.rivals[other].add(one)
        self.marks: dict[int, str] = {}  # by term: a name among the rivals, for a class from outside the core
        self._clashes: dict[Concepts, Clashes] = {}
        self._above: dict[str, Concepts] = {}
        order = TopologicalSorter({label: each.parents for label, each in self.concepts.items()}).static_order()
        for label in order:
            self._above[label] = self.closure(self.concepts[label].parents) | {label}

    def __bool__(self) -> bool:
        return bool(self.concepts)

    @property
    def has_kinds(self) -> bool:
        return bool(self.concepts or self.marks)

    def with_rivals(self, groups: Iterable[Collection[str]], marks: dict[int, str]) -> Self:
        """A copy in which each group is disjoint too."""
        wider = copy(self)
        wider.marks, wider.rivals = marks, defaultdict(set, {label: set(some) for label, some in self.rivals.items()})
        wider._clashes = {}
        for group in groups:
            for name in group:
                wider.rivals[name] |= set(group) - {name}
        return wider

    @cached_property
    def by_key(self) -> dict[str, Concept]:
        """By the key of its term."""
        return {plain_key(label): concept for label, concept in self.concepts.items()}

    @cached_property
    def by_name(self) -> dict[str, Concept]:
        """By the key of its label or of a synonym."""
        return {plain_key(name): each for each in self.concepts.values() for name in each.synonyms} | self.by_key

    @cached_property
    def makers(self) -> Concepts:
        return frozenset(label for label, concept in self.concepts.items() if concept.makes)

    @cached_property
    def activities(self) -> Concepts:
        """Purposes and features, which wordings name by cues and not by their endings."""
        return frozenset(label for label, above in self._above.items() if any(self.concepts[it].cues for it in above))

    def closure(self, labels: Iterable[str]) -> Concepts:
        """These and all above them."""
        return NOTHING.union(*map(self._above.__getitem__, labels))

    def tops(self, labels: Iterable[str]) -> list[str]:
        return sorted(label for label in self.closure(labels) if not self.concepts[label].parents)

    def narrowest(self, labels: Collection[str]) -> Concepts:
        return frozenset(labels) - self.closure(parent for label in labels for parent in self.concepts[label].parents)

    def clashes(self, closure: Concepts) -> Clashes:
        """The pairs among these that nothing can be both of."""
        if closure not in self._clashes:
            pairs = ((one, other) for one in closure for other in closure.intersection(self.rivals.get(one, ())))
            self._clashes[closure] = frozenset((one, other) for one, other in pairs if one < other)
        return self._clashes[closure]
