"""Finds where in a page a gold term is mentioned. The gold gives a term's words, but no offsets."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

from relations.proposers.tagger.words import Words

Stems = tuple[str, ...]
# How many words may be left out between two words of a term.
GAP = 14


class Mention(NamedTuple):
    """All positions are indices into the page's Words."""

    anchor: int
    core: tuple[int, ...]
    # The first and last word of each unbroken phrase here that the scorer accepts.
    spans: tuple[tuple[int, int], ...]
    # 1 where the whole term stands unbroken, less where words are missing or scattered.
    match: float


class MentionFinder:
    def __init__(self, words: Words, scorer: ModuleType) -> None:
        self._scorer = scorer
        self._stems: list[str] = []
        self._places: list[range] = []
        text = re.sub(r"['’]s\b", "  ", words.text)
        for found in re.finditer(r"\w+[+#]*", text):
            place = words.within(found.span())
            if place and found[0].lower() not in scorer.ARTICLES:
                self._stems.append("".join(scorer.words(found[0])))
                self._places.append(place)
        self._positions = defaultdict(list)
        for position, stem in enumerate(self._stems):
            self._positions[stem].append(position)
        self._found: dict[tuple[str, ...], list[Mention]] = {}

    def find(self, spellings: list[str]) -> list[Mention]:
        key = tuple(spellings)
        if key not in self._found:
            self._found[key] = self._search([self._core_and_whole(spelling) for spelling in spellings])
        return self._found[key]

    def _core_and_whole(self, spelling: str) -> tuple[Stems, Stems]:
        whole = self._scorer.words(spelling)
        return self._scorer.words(" ".join(re.findall(r"\[(.*?)\]", spelling))) or whole, whole

    def _search(self, terms: list[tuple[Stems, Stems]]) -> list[Mention]:
        best: dict[int, Mention] = {}
        for rank, (core, whole) in enumerate(terms):
            for position in self._positions.get(core[-1], []) if core else []:
                mention = self._mention(position, core, whole, terms)
                if mention:
                    # The first spelling is the one that the statement most often uses.
                    mention = mention._replace(match=mention.match - 0.06 * (rank > 0))
                    if mention.anchor not in best or mention.match > best[mention.anchor].match:
                        best[mention.anchor] = mention
        return sorted(best.values())

    def _mention(self, position: int, core: Stems, whole: Stems, terms: list[tuple[Stems, Stems]]) -> Mention | None:
        matched = [position, *self._follow(position, reversed(core[:-1]), -1)]
        if len(matched) < len(core):
            return None
        split = self._core_end(core, whole)
        before = self._follow(position, reversed(whole[:split]), -1)
        around = [position, *before, *self._follow(position, whole[split + 1 :], 1)]
        skipped = max(around) - min(around) + 1 - len(around)
        spans = tuple(self._spans(position, terms))
        match = len(around) / len(whole) - 0.02 * skipped - 0.2 * (not spans)
        indices = tuple(index for found in matched for index in self._places[found])
        return Mention(self._places[position][-1], indices, spans, match)

    @staticmethod
    def _core_end(core: Stems, whole: Stems) -> int:
        rest = iter(enumerate(whole))
        return [next((index for index, stem in rest if stem == wanted), 0) for wanted in core][-1]

    def _follow(self, position: int, stems: Iterable[str], step: int) -> list[int]:
        """The nearest position of each stem in turn, going one way. Stems that are not near are left out."""
        found = []
        for stem in stems:
            for other in range(position + step, position + step * (GAP + 1), step):
                if 0 <= other < len(self._stems) and self._stems[other] == stem:
                    found.append(position := other)
                    break
        return found

    def _spans(self, position: int, terms: list[tuple[Stems, Stems]]) -> Iterator[tuple[int, int]]:
        vocabulary = {stem for _, whole in terms for stem in whole}
        low = high = position
        while low > 0 and self._stems[low - 1] in vocabulary:
            low -= 1
        while high + 1 < len(self._stems) and self._stems[high + 1] in vocabulary:
            high += 1
        for first in range(low, position + 1):
            for last in range(position, high + 1):
                form = tuple(self._stems[first : last + 1])
                if any(self._accepts(form, core, whole) for core, whole in terms):
                    yield self._places[first][0], self._places[last][-1]

    def _accepts(self, form: Stems, core: Stems, whole: Stems) -> bool:
        """The scorer's `names`, on words that are already stemmed."""
        dangles = form not in (core, whole) and self._scorer.DANGLING & {form[0], form[-1]}
        return not dangles and self._scorer.within(core, form) and self._scorer.within(form, whole)
