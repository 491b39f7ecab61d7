"""Turns a page's gold triples into targets on its words."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product
from types import ModuleType
from typing import NamedTuple

from relations.proposers.tagger.scores import OBJECT_ROLE, THING, TOPIC, Arc
from relations.proposers.tagger.words import Words
from relations.values.documents import topic_name
from training.gold import GoldTriple, LabelledPage
from training.tagger.mentions import Mention, MentionFinder

TOPIC_MENTION = Mention(TOPIC, (TOPIC,), (), 1.0)
# Pairs of mentions whose merits are this close to the best are equally likely to be the statement.
TIE = 0.05
BAG = 4

Pair = tuple[Mention, Mention]


class Bag(NamedTuple):
    """At least one of these links states a triple. The model is left to learn which."""

    links: list[Arc]
    debatable: bool


@dataclass
class Targets:
    bags: list[Bag] = field(default_factory=list)
    # Links that are neither taught nor punished: other mentions, and other words of the cores.
    excused: set[Arc] = field(default_factory=set)
    # The right first and last words, for each word of a core in each role.
    spans: dict[tuple[int, int], set[tuple[int, int]]] = field(default_factory=lambda: defaultdict(set))
    aliases: list[Mention] = field(default_factory=list)


class Aligner:
    def __init__(self, page: LabelledPage, words: Words, scorer: ModuleType) -> None:
        self._triples = page["triples"]
        self._words = words
        self._finder = MentionFinder(words, scorer)
        terms = Counter(tuple(term) for triple in self._triples for term in (triple["subject"], triple["object"]))
        topic = topic_name(page["title"])
        self._topic_terms = [term for term, _ in terms.most_common() if scorer.names(topic, term)]
        self._topic_names = list(self._topic_terms[0]) if self._topic_terms else [topic]

    def targets(self, titled: bool) -> Targets:
        """Without a title, facts about the topic have to hang on its named mentions."""
        targets = Targets()
        if titled:
            targets.aliases = [mention for mention in self._finder.find(self._topic_names) if mention.match > 0.9]
        for triple in self._triples:
            self._add(targets, triple, titled)
        return targets

    def _add(self, targets: Targets, triple: GoldTriple, titled: bool) -> None:
        subjects, objects = self._finder.find(triple["subject"]), self._finder.find(triple["object"])
        named = [pair for pair in product(subjects, objects) if pair[0].anchor != pair[1].anchor]
        topical: list[Pair] = []
        if titled and tuple(triple["subject"]) in self._topic_terms:
            topical = [(TOPIC_MENTION, mention) for mention in objects]
        elif titled and tuple(triple["object"]) in self._topic_terms:
            topical = [(mention, TOPIC_MENTION) for mention in subjects]
        for subject, object in named + topical:
            targets.excused.update(Arc(s, triple["relation"], o) for s in subject.core for o in object.core)
        if topical:
            best = self._best(topical)
            self._teach(targets, triple, best)
            # A sentence that names the topic also shows how any two named terms are linked.
            stated = {mention for pair in best for mention in pair}
            named = [pair for pair in named if stated.intersection(pair) and not self._sentences_apart(pair)]
        if named:
            self._teach(targets, triple, self._best(named))

    def _teach(self, targets: Targets, triple: GoldTriple, pairs: list[Pair]) -> None:
        relation = triple["relation"]
        targets.bags.append(Bag([Arc(s.anchor, relation, o.anchor) for s, o in pairs], triple["debatable"]))
        for pair in pairs:
            for mention, role in zip(pair, (THING, OBJECT_ROLE[relation]), strict=True):
                for word in mention.core if mention is not TOPIC_MENTION else ():
                    targets.spans[word, role].update(span for span in mention.spans if span[0] <= word <= span[1])

    def _best(self, pairs: list[Pair]) -> list[Pair]:
        ranked = sorted(pairs, key=lambda pair: -self._merit(pair))
        return [pair for pair in ranked[:BAG] if self._merit(pair) >= self._merit(ranked[0]) - TIE]

    def _merit(self, pair: Pair) -> float:
        subject, object = pair
        match = subject.match + object.match
        if TOPIC_MENTION in pair:
            return match
        apart = self._sentences_apart(pair)
        # A pronoun's antecedent comes before it.
        order = 0.1 * (apart > 0 and subject.anchor > object.anchor)
        return match - 0.3 * (apart > 0) - 0.05 * apart - 0.002 * abs(subject.anchor - object.anchor) - order

    def _sentences_apart(self, pair: Pair) -> int:
        return abs(self._words.sentences[pair[0].anchor] - self._words.sentences[pair[1].anchor])
