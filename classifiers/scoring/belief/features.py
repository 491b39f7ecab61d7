"""What the second MaxEnt knows of a triple. No verdict is among it, so a vote moves no score."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from classifiers.scoring.features import Features
from relations.core.concepts import NOTHING, Concepts, Core
from relations.core.recognising import recogniser_of
from relations.language.lexicon import IDLE_MODIFIERS
from relations.language.spelling import head_of, in_singular, is_capitalised
from relations.ontology.kinds import OWN_DOCUMENT
from relations.terms.labels import CREDIBLE
from relations.values.odds import log_odds

ODDS, ODDS_SCALE = "sentence's log-odds", 1.5
WORD_BEFORE, WORD_AFTER = re.compile(r"(\w+|\S)\s*$"), re.compile(r"\s*(\w+|\S)")


class Statement(NamedTuple):
    """A piece of evidence that the first MaxEnt has scored."""

    triple: int
    triple__subject: int
    triple__object: int
    relation: str
    document: int
    starter_score: float
    doubt: str
    pattern: str
    reasons: dict[str, float]
    sentence: str
    subject_text: str
    subject_is_topic: bool
    subject_determiner: str
    object_text: str
    object_is_topic: bool
    object_tags: str
    object_start: int | None
    object_end: int | None


class End(NamedTuple):
    """A term."""

    pk: int
    key: str | None
    kind: str
    document: int | None
    document_count: int
    definition: str
    profile: str


class Subject:
    """A term, with all that is said of it."""

    def __init__(self, term: End, statements: Sequence[Statement], core: Core) -> None:
        self.term, self.core = term, core
        self.triples: dict[int, list[Statement]] = defaultdict(list)
        for each in sorted(statements, key=_best_first):
            self.triples[each.triple].append(each)
        self.votes = {pk: self._vote(some) for pk, some in self.triples.items() if some[0].relation == "isa"}
        self.support: dict[str, float] = defaultdict(float)  # for each concept
        for concepts, weight in self.votes.values():
            for label in concepts:
                self.support[label] += weight
        self.own = core.closure([concept.label]) if (concept := core.by_key.get(term.key or "")) else NOTHING
        self.top = max(core.tops(self.own or self.support), key=lambda label: self.support.get(label, 0), default="")

    @property
    def profile(self) -> str:
        """All that counts when it is another term's object. It seldom changes, so those triples are seldom rescored."""
        fame = min(int(math.log2(self.term.document_count + 1)), 4)
        kind = self.top if self.own or self.term.kind == "individual" else ""
        return f"{'concept' if self.own else self.term.kind}|{kind}|{self.term.document or ''}|{fame}"

    @property
    def kinds(self) -> Concepts:
        """The concepts that it is, or is credibly said to be."""
        most = max(self.support.values(), default=0)
        return self.own or frozenset(label for label, votes in self.support.items() if votes >= max(CREDIBLE, most / 3))

    def features(self, triple: int, object_profile: str) -> Features:
        statements = self.triples[triple]
        best = statements[0]
        sort, top, home, fame = object_profile.split("|")
        names, named = _concepts_in(best.object_text, self.core)
        return {
            "reading": dict(_reading(best)),
            "witnesses": dict(self._witnesses(statements)),
            "own page": dict(self._own_page(statements, home)),
            "kinds": dict.fromkeys(self._kinds(sort, top, names, named), 1),
            "rivals": dict(self._rivals(triple)) if triple in self.votes else {},
            "wording": dict.fromkeys([*_wording(best), f"object's fame {fame}"], 1),
        }

    def _vote(self, statements: list[Statement]) -> tuple[Concepts, float]:
        weights = {each.document: each.starter_score for each in reversed(statements) if not each.doubt}
        total = sum(score * (OWN_DOCUMENT if at == self.term.document else 1) for at, score in weights.items())
        return _concepts_in(statements[0].object_text, self.core)[1], total

    def _witnesses(self, statements: list[Statement]) -> Iterator[tuple[str, float]]:
        documents = len({each.document for each in statements if each.starter_score >= CREDIBLE and not each.doubt})
        mentions = max(self.term.document_count, documents, 1)
        yield "documents", math.log(max(documents, 1))
        yield "second witness", float(documents > 1)
        yield "share of mentions", documents / mentions
        yield f"mentions of a {self.term.kind}", math.log(mentions)

    def _own_page(self, statements: list[Statement], objects_home: str) -> Iterator[tuple[str, float]]:
        own = [each for each in statements if each.document == self.term.document and each.starter_score >= CREDIBLE]
        yield f"{self.term.kind}, {'on its page' if own else 'off its page' if self.term.document else 'no page'}", 1
        yield "in its definition", float(any(each.sentence.startswith(self.term.definition[:20]) for each in own))
        yield "on the object's page", float(any(str(each.document) == objects_home for each in statements))

    def _kinds(self, sort: str, top: str, names: str, named: Concepts) -> Iterator[str]:
        subject = "concept" if self.own else self.term.kind
        yield f"{subject} to {sort}"
        yield f"{subject} to what names {names}"
        yield f"subject {self.top}"
        yield f"object {sort} {top}"
        yield from (f"object names {label}" for label in self.core.tops(named))
        if self.own and named:
            yield f"the core {'agrees' if named <= self.own else 'differs'}"

    def _rivals(self, triple: int) -> Iterator[tuple[str, float]]:
        concepts, weight = self.votes[triple]
        yield "parents", math.log(len(self.votes))
        if not concepts:
            yield "other parents name a concept", float(bool(self.support))
            return
        against = max(
            (self.support.get(rival, 0) for it in concepts for rival in self.core.rivals.get(it, ())), default=0
        )
        agreeing = max(self.support[label] for label in concepts)
        narrowest = min(self.support[label] for label in concepts)
        yield "against", against / (against + agreeing or 1)
        yield "agreeing", math.log1p(max(agreeing - weight, 0))
        yield "agreeing in full", math.log1p(max(narrowest - weight, 0))
        yield "share of the votes", narrowest / (max(self.support.values()) or 1)


def _best_first(statement: Statement) -> tuple:
    words = statement.sentence, statement.subject_text, statement.object_text
    return bool(statement.doubt), -statement.starter_score, words


@lru_cache(maxsize=65536)
def _concepts_in(wording: str, core: Core) -> tuple[str, Concepts]:
    recogniser = recogniser_of(core)
    if classes := recogniser.classes_of(wording):
        return "a class", core.closure(classes)
    if recogniser.purposes_of(wording):
        return "a purpose", NOTHING
    return "a hint" if recogniser.hinted_by(wording) else "nothing", NOTHING


def _reading(best: Statement) -> Iterator[tuple[str, float]]:
    yield ODDS, log_odds(best.starter_score) * ODDS_SCALE
    yield "boundaries", best.reasons.get("boundaries", 0)
    yield f"doubt {best.doubt}", 1


def _wording(best: Statement) -> Iterator[str]:
    words, tags = best.object_text.lower().split(" "), best.object_tags.split(" ")
    yield f"pattern {best.pattern}"
    yield f"topic {best.subject_is_topic} {best.object_is_topic}"
    yield f"head {in_singular(head_of(best.object_text)).lower()}{' alone' * (len(words) == 1)}"
    yield f"object's words {min(len(words), 6)}"
    yield f"first tag {tags[0]}"
    yield f"last tag {tags[-1]}"
    yield from (f"word {word}" for word in words[:-1])
    yield from ("idle modifier" for word in words if word in IDLE_MODIFIERS)
    if not is_capitalised(best.subject_text):
        yield f"common subject of {min(best.subject_text.count(' '), 3) + 1} after '{best.subject_determiner}'"
    if best.object_start is not None:
        before = best.sentence[: best.object_start]
        yield from (f"before {word.lower()}" for word in WORD_BEFORE.findall(before[-30:]))
        if after := WORD_AFTER.match(best.sentence, best.object_end or 0):
            yield f"after {after[1].lower()}"
        if "support" in before and is_capitalised(best.object_text):
            yield "supports a name"
