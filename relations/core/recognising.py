"""Which of a core's concepts a wording names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from relations.core.concepts import NOTHING, Concept, Concepts, Core
from relations.language.inflection import singular
from relations.language.lexicon import CONTAINER_NOUNS, DERIVATIVE_NOUNS, PRIVATIVES
from relations.language.spelling import AFTER_HEAD, fold, head_position, in_singular
from relations.values.documents import topic_name

LONGEST_ENDING = 6  # words
KEPT = 65536  # answers
SEE_THROUGH = CONTAINER_NOUNS | DERIVATIVE_NOUNS
CLAUSE_END = re.compile(r"[,;(]|\.(?!\w)|\b(?:that|which|and|for|by|with|in|on|to|from|\w+ed)\b(?!-)")
OPENING = re.compile(r".*\b(?:is|was) an? ([^()]*)")
ASIDE = re.compile(r"\([^()]*\)")
WORD = re.compile(r"[\w+#]+")

Found = TypeVar("Found")


class Recogniser:
    def __init__(self, core: Core) -> None:
        self.core = core
        self._endings: dict[str, str] = {}
        self._hints: dict[str, list[str]] = defaultdict(list)
        self._modified: dict[str, list[Concept]] = defaultdict(list)
        self._cued: dict[str, list[tuple[list[str], Concept]]] = defaultdict(list)  # by a cue's first word
        self.last_words: set[str] = set()  # of the endings
        for concept in core.concepts.values():
            self._index(concept)
        self.classes_of = lru_cache(KEPT)(self._classes_of)
        self.purposes_of = lru_cache(KEPT)(self._purposes_of)

    def _classes_of(self, wording: str) -> Concepts:
        """A "statically typed functional programming language" is of two."""
        for phrase in _readings(wording):
            if found := self._by_ending(phrase, self._endings):
                return self._refined(found, phrase)
        return NOTHING

    def hinted_by(self, wording: str) -> list[Concepts]:
        """What it may be, when its ending has several meanings."""
        for phrase in _readings(wording):
            if found := self._by_ending(phrase, self._hints):
                return [self._refined(label, phrase) for label in found]
        return []

    def ending_in(self, key: str) -> list[str]:
        """The concepts of which a term with this key is, whole, an ending or a hint: "tool" of software."""
        return [*self._hints.get(key, ()), *filter(None, [self._endings.get(key)])]

    def is_hint(self, wording: str) -> bool:
        """Whether it is itself a word with several meanings, such as "server"."""
        return _ending_key(topic_name(wording)) in self._hints

    def _purposes_of(self, wording: str) -> Concepts:
        parts = NOTHING.union(*map(_parts_matched, _words(wording)))
        found = {
            concept.label
            for part in parts & self._cued.keys()
            for cue, concept in self._cued[part]
            if parts.issuperset(cue) and not any(parts.issuperset(_cue(veto)) for veto in concept.vetoes)
        }
        return self.core.narrowest(found)

    def narrowed_by(self, words_before: str, wording: str) -> Concepts:
        """What "is an open-source" adds to the "web browser" that follows it."""
        own, opening = self.core.closure(self.classes_of(wording)), OPENING.fullmatch(ASIDE.sub("", words_before))
        modifiers = _words(opening[1]) if opening else []
        return self._modified_by(modifiers, own) - own if AFTER_HEAD.isdisjoint(modifiers) else NOTHING

    def modified_in(self, sentence: str) -> Concepts:
        """Where a modifier is of one concept only, as "open-source" is, it suggests that concept."""
        meanings = (self._modified.get(run, ()) for run in _runs(_words(sentence)))
        return frozenset(some[0].label for some in meanings if len(some) == 1)

    def kind_of_original(self, wording: str, sentence: str) -> Concepts:
        """A "fork of the MySQL" is what its sentence goes on to call MySQL."""
        words = wording.lower().split(" ")
        _, _, rest = sentence.lower().partition(f"{' '.join(words[head_position(words) :])} ")
        if singular(words[head_position(words)]) not in DERIVATIVE_NOUNS or "of" not in words:
            return NOTHING
        following = CLAUSE_END.split(rest, maxsplit=1)[0].split()
        phrases = (" ".join(following[:end]) for end in range(min(len(following), LONGEST_ENDING), 0, -1))
        return next(filter(None, map(self.classes_of, phrases)), NOTHING)

    def _index(self, concept: Concept) -> None:
        is_activity = concept.label in self.core.activities
        for cue in map(_cue, (*concept.cues, *concept.names) if is_activity else ()):
            self._cued[cue[0] if cue else ""].append((cue, concept))
        for ending in () if is_activity else (*concept.names, *concept.endings):
            self._endings[_ending_key(ending)] = concept.label
            self.last_words.update(map(singular, _words(ending)[-1:]))
        for hint in concept.hints:
            self._hints[_ending_key(hint)].append(concept.label)
        for modifier in concept.modifiers:
            self._modified[" ".join(_words(modifier))].append(concept)

    def _by_ending(self, words: list[str], known: Mapping[str, Found]) -> Found | None:
        head = head_position(words)
        for start in range(max(head + 1 - LONGEST_ENDING, 0), head + 1):
            for end in range(min(len(words), head + 4), head, -1):
                if found := known.get(_ending_key(" ".join(words[start:end]))):
                    is_negated = start > 0 and words[start - 1] in PRIVATIVES
                    return None if is_negated or _is_an_act(words[start:end], words[end:]) else found
        return None

    def _refined(self, label: str, phrase: list[str]) -> Concepts:
        return self._modified_by(_words(" ".join(phrase[: head_position(phrase)])), self.core.closure([label]))

    def _modified_by(self, modifiers: list[str], above: Concepts) -> Concepts:
        waiting = [concept for run in _runs(modifiers) for concept in self._modified.get(run, ())]
        while fitting := next((each for each in waiting if above.issuperset(each.parents)), None):
            waiting.remove(fitting)
            if not self.core.clashes(wider := above | self.core.closure([fitting.label])):
                above = wider
        return self.core.narrowest(above)


recogniser_of = lru_cache(maxsize=3)(Recogniser)


def _readings(wording: str) -> Iterator[list[str]]:
    """A "family of operating systems" is taken for an operating system, unless the core knows it whole."""
    words = (topic_name(wording) or wording).lower().split(" ")
    head = head_position(words)
    yield words
    if singular(words[head]) in SEE_THROUGH and words[head + 1 : head + 2] == ["of"] and words[head + 2 :]:
        yield words[:head] + words[head + 2 :]


def _runs(words: list[str]) -> Iterator[str]:
    for start in range(len(words)):
        if not start or words[start - 1] not in PRIVATIVES:
            yield from (" ".join(words[start:end]) for end in range(start + 1, min(start + 4, len(words)) + 1))


def _is_an_act(ending: list[str], rest: list[str]) -> bool:
    """A "web application" is software; the "application of logic" is not."""
    return len(ending) == 1 and ending[0].endswith("ation") and rest[:1] == ["of"]


@lru_cache(KEPT)
def _ending_key(words: str) -> str:
    return fold(in_singular(words.lower()))


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _cue(text: str) -> list[str]:
    return re.findall(r"[\w+#]+\*?", text.lower())


@lru_cache(KEPT)
def _parts_matched(word: str) -> frozenset[str]:
    """Every part of a cue that this word would match."""
    return frozenset([word, singular(word), *(f"{word[:end]}*" for end in range(1, min(len(word), 30) + 1))])


def differ_in_kind(wordings: Iterable[str], others: Iterable[str], core: Core) -> bool:
    """Whether things that are said to be these, and to be those, share no concept."""
    ours, theirs = _kinds(wordings, core), _kinds(others, core)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def agree_in_kind(wordings: Iterable[str], others: Iterable[str], core: Core) -> bool:
    """Whether one is all that the other is, leaving aside what a modifier such as "relational" can add."""
    ours, theirs = ({it for it in _kinds(some, core) if not core.concepts[it].modifiers} for some in (wordings, others))
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def _kinds(wordings: Iterable[str], core: Core) -> Concepts:
    return core.closure(chain.from_iterable(map(recogniser_of(core).classes_of, wordings)))
