"""The facts that the tagger found in a text, and its opinion of anyone else's."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from relations.proposers.tagger.boundaries import Extent, best_term, fit_of
from relations.proposers.tagger.packing import unpack
from relations.proposers.tagger.scores import OBJECT_ROLE, THING, TOPIC, WIDTH, Arc, Floats
from relations.proposers.tagger.words import Span, Words

FLOOR = 0.02
THE_TOPIC = Extent(TOPIC, TOPIC, TOPIC, 1.0)


@dataclass(frozen=True)
class TaggedFact:
    """A span of None is the document's topic. A fit is the probability that the term's boundaries are right."""

    subject: Span | None
    relation: str
    object: Span | None
    probability: float
    subject_fit: float
    object_fit: float


class Bounded(NamedTuple):
    """A claim whose terms have their boundaries."""

    subject: Extent
    relation: str
    object: Extent
    probability: float

    @property
    def confidence(self) -> float:
        return self.probability * self.subject.fit * self.object.fit


class Reading:
    def __init__(
        self,
        topic: str,
        words: Words,
        packed: bytes,
        may_name_topic: Callable[[str], bool],
        encode: Callable[[], Floats],
    ) -> None:
        self._topic, self._may_name_topic = topic.casefold(), may_name_topic
        self._words, self._encode = words, encode
        self.packed, self.scores = packed, unpack(packed)
        self._terms: dict[tuple[int, int], Extent] = {}

    @cached_property
    def facts(self) -> list[TaggedFact]:
        """Each claim once, in its best wording, the most confident first."""
        claims = [self._claim(link, belief) for link, belief in self._links.items() if belief >= FLOOR]
        claims.sort(key=lambda claim: -claim.confidence)
        return [self._fact(claim) for claim in self._distinct(claims)]

    def probability(self, subject: Span | None, relation: str, object: Span | None) -> float:
        """The belief in a claim whose boundaries may be off: that of the strongest link between their words."""
        links, subjects, objects = self._links, self._nodes(subject), self._nodes(object)
        return max((links.get(Arc(s, relation, o), 0.0) for s in subjects for o in objects), default=0.0)

    def fit(self, span: Span, object_of: str | None = None) -> float:
        """How likely these exact boundaries make a right term. Name the relation if the term is its object."""
        indices = self._words.within(span)
        if not indices:
            return 0.0
        _, anchor, role = self._anchor(indices, object_of)
        return fit_of(self._words, self.scores, indices, anchor, role)

    def mend(self, span: Span, object_of: str | None = None) -> Span:
        """The best boundaries for the term at this span, or the span itself if the tagger sees no term there."""
        indices = self._words.within(span)
        if not indices:
            return span
        strength, anchor, role = self._anchor(indices, object_of)
        term = self._term(anchor, role)
        return self._words.span(term.first, term.last) if strength else span

    def state(self, span: Span | None) -> Floats:
        """How the encoder sees these words, in their place."""
        indices = self._words.within(span) if span else None
        return self._states[indices.start : indices.stop].mean(0) if indices else np.zeros(WIDTH, np.float32)

    @cached_property
    def _states(self) -> Floats:
        return self._encode()

    @cached_property
    def _links(self) -> dict[Arc, float]:
        """The network's links, with each name of the topic replaced by the topic."""
        links: dict[Arc, float] = {}
        for (subject, relation, object), belief in self.scores.links.items():
            subject = TOPIC if self._names_topic(subject) else subject
            # In "Emacs Lisp is a Lisp" the class may be spelt like the topic, but cannot be it.
            object = TOPIC if self._names_topic(object) and (subject, relation) != (TOPIC, "isa") else object
            if subject != object:
                link = Arc(subject, relation, object)
                links[link] = max(belief, links.get(link, 0.0))
        return links

    @cached_property
    def _aliases(self) -> set[int]:
        """The network only suggests them."""
        marked = self.scores.aliases.nonzero()[0].tolist() if self._topic else []
        runs = ([word for _, word in run] for _, run in groupby(enumerate(marked), lambda pair: pair[1] - pair[0]))
        text, span = self._words.text, self._words.span
        return {word for run in runs if self._may_name_topic(text[slice(*span(run[0], run[-1]))]) for word in run}

    def _names_topic(self, node: int) -> bool:
        return node == TOPIC or node in self._aliases

    @cached_property
    def _strengths(self) -> dict[tuple[int, int], float]:
        """For each anchor and role, the belief in its strongest link."""
        strengths: dict[tuple[int, int], float] = {}
        for link, belief in self.scores.links.items():
            for key in ((link.subject, THING), (link.object, OBJECT_ROLE[link.relation])):
                strengths[key] = max(belief, strengths.get(key, 0.0))
        return strengths

    def _anchor(self, indices: range, object_of: str | None) -> tuple[float, int, int]:
        roles = [OBJECT_ROLE[object_of]] if object_of else OBJECT_ROLE.values()
        options = ((self._strengths.get((word, role), 0.0), word, role) for word in indices for role in roles)
        return max(options, key=lambda option: (option[0], option[1], option[2] == THING))

    def _nodes(self, span: Span | None) -> list[int]:
        if span is None:
            return [TOPIC]
        indices = self._words.within(span)
        return [*indices, TOPIC] if indices and indices[-1] in self._aliases else list(indices)

    def _term(self, anchor: int, role: int) -> Extent:
        if anchor == TOPIC:
            return THE_TOPIC
        if (anchor, role) not in self._terms:
            self._terms[anchor, role] = best_term(self._words, self.scores, anchor, role)
        return self._terms[anchor, role]

    def _claim(self, link: Arc, belief: float) -> Bounded:
        subject, object = self._term(link.subject, THING), self._term(link.object, OBJECT_ROLE[link.relation])
        return Bounded(self._or_topic(subject), link.relation, self._or_topic(object), belief)

    def _or_topic(self, term: Extent) -> Extent:
        return THE_TOPIC if self._wording(term) == self._topic else term

    def _wording(self, term: Extent) -> str:
        if term.anchor == TOPIC:
            return self._topic
        start, end = self._words.span(term.first, term.last)
        return self._words.text[start:end].casefold()

    def _distinct(self, claims: list[Bounded]) -> list[Bounded]:
        """Drops a claim that repeats an earlier one: in the same words, or in other words at the same place."""
        kept = []
        said: set[tuple[str, str, str]] = set()
        by_word: dict[int, list[Bounded]] = defaultdict(list)
        for claim in claims:
            wording = (self._wording(claim.subject), claim.relation, self._wording(claim.object))
            place = claim.subject if claim.object is THE_TOPIC else claim.object
            indices = range(place.first, place.last + 1)
            if wording[0] == wording[2] or not all((wording[0], wording[2])):
                continue
            if not any(_restates(claim, other) for index in indices for other in by_word[index]):
                if wording not in said:
                    kept.append(claim)
                said.add(wording)
                for index in indices:
                    by_word[index].append(claim)
        return kept

    def _fact(self, claim: Bounded) -> TaggedFact:
        subject, object = (
            None if term is THE_TOPIC else self._words.span(term.first, term.last)
            for term in (claim.subject, claim.object)
        )
        return TaggedFact(subject, claim.relation, object, claim.probability, claim.subject.fit, claim.object.fit)


def _restates(claim: Bounded, other: Bounded) -> bool:
    return (
        claim.relation == other.relation
        and _overlap(claim.subject, other.subject)
        and _overlap(claim.object, other.object)
    )


def _overlap(term: Extent, other: Extent) -> bool:
    return term.first <= other.last and other.first <= term.last
