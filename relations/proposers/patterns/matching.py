"""Finds where patterns match in a sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, product

from relations.language.inflection import plain_form
from relations.language.lexicon import CONTAINER_NOUNS, LIGHT_VERBS
from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_nominal, is_verb
from relations.language.phrases import Phrase, split_name_from_kind, term_at
from relations.proposers.patterns.links import Connections, links_of, subjects
from relations.proposers.patterns.names import DATE, names_after, subjects_of, triggers, wording_of
from relations.proposers.patterns.syntax import ANY_WORD, SLOTS, Pattern, Step
from relations.values.vocabulary import RELATIONS

OPEN_WORDS = (*SLOTS, ANY_WORD)
MOST_MATCHES = 500  # in one sentence; real ones stay under a hundred


@dataclass(slots=True, eq=False)
class Match:
    pattern: Pattern
    subject: Phrase
    object: Phrase
    main_word: str  # the one of the pattern's main words that the sentence has
    detour: str  # how the parse led from the matched word to the term, if it is another word
    gap: int = 0  # these three say how loosely a list of names was matched
    skipped: int = 0
    modifies: bool = False


class Matcher:
    def __init__(self, patterns: Iterable[Pattern]) -> None:
        # Indexed by their first link and second word, so that a sentence meets only those that could match.
        self._by_opening: dict[tuple[str, str], list[Pattern]] = defaultdict(list)
        self._by_wording: dict[Pattern, list[frozenset[str]]] = {}
        for pattern in patterns:
            if pattern.relation not in RELATIONS and (wording := wording_of(pattern)):
                self._by_wording[pattern] = wording
            second = pattern.steps[1]
            for word in sorted(second.pieces):
                self._by_opening[second.link, ANY_WORD if word in SLOTS else word].append(pattern)

    def matches(self, tree: Tree) -> list[Match]:
        found = chain(self._along_links(tree), self._inside_phrases(tree))
        parsed = [match for match in islice(found, MOST_MATCHES) if _is_plausible(match)]
        named = list(islice(self._before_names(tree), MOST_MATCHES))
        # Where no name follows, the parse may still find an ordinary noun, if the pattern has a word of its own.
        done = {match.pattern for match in named} | {each for each in self._by_wording if len(each.steps) == 2}
        return [match for match in parsed if match.pattern not in done and not _is_dated(match)] + named

    def _before_names(self, tree: Tree) -> Iterator[Match]:
        for pattern, wording in sorted(self._by_wording.items(), key=lambda pair: -len(pair[1])):
            for trigger in triggers(tree, pattern, wording):
                for (subject, detour), listed in product(subjects_of(tree, trigger), names_after(tree, trigger)):
                    ends = term_at(tree, subject), listed.name
                    yield Match(pattern, *ends, trigger.first.lemma, detour, trigger.gap, *listed[1:])

    def _along_links(self, tree: Tree) -> Iterator[Match]:
        links = links_of(tree)
        for first, outgoing in links.items():
            for link, second in outgoing:
                for pattern in self._opening_with(link, second):
                    if _fits(first, pattern.steps[0]):
                        for walk in _walks(links, pattern, first, second):
                            yield from _matches_of(tree, pattern, walk)

    def _opening_with(self, link: str, second: Token) -> list[Pattern]:
        words = dict.fromkeys((second.lemma, second.text.lower(), ANY_WORD))
        return [pattern for word in words for pattern in self._by_opening.get((link, word), ())]

    def _inside_phrases(self, tree: Tree) -> Iterator[Match]:
        adjacent = [pattern for pattern in self._by_opening.get(("", ANY_WORD), ()) if len(pattern.steps) == 2]
        for token in tree.tokens:
            if token.lemma == "the" and (halves := split_name_from_kind(term_at(tree, tree.parent(token)))):
                for pattern in adjacent:
                    subject, object = halves if "X" in pattern.steps[0].words else halves[::-1]
                    yield Match(pattern, subject, object, "", "")


def _fits(token: Token, step: Step) -> bool:
    words = step.pieces if step.compounds else step.words
    return token.lemma in words or token.text.lower() in words or not words.isdisjoint(OPEN_WORDS)


def _is_whole(tree: Tree, token: Token, step: Step) -> bool:
    """A piece of a hyphenated word counts only with the rest of it."""
    if token.lemma in step.words or token.text.lower() in step.words:
        return True
    near = " ".join(plain_form(each.text.lower()) for each in tree.tokens[max(token.index - 4, 0) : token.index + 5])
    return any(f" {compound.replace('-', ' - ')} " in f" {near} " for compound in step.compounds)


def _walks(links: Connections, pattern: Pattern, first: Token, second: Token) -> list[list[Token]]:
    walks = [[first, second]]
    for step in pattern.steps[2:]:
        longer = (
            [*walk, target]
            for walk in walks
            for link, target in links.get(walk[-1], ())
            if link == step.link and target not in walk and _fits(target, step)
        )
        if not (walks := list(islice(longer, MOST_MATCHES))):
            break
    return walks


def _matches_of(tree: Tree, pattern: Pattern, walk: list[Token]) -> Iterator[Match]:
    filled = list(zip(pattern.steps, walk, strict=True))
    if not all(_is_whole(tree, token, step) for step, token in filled if step.compounds):
        return
    subject, object = (next(token for step, token in filled if slot in step.words) for slot in SLOTS)
    is_purpose = pattern.relation == "usedFor" and is_verb(object) and object.lemma not in LIGHT_VERBS
    if not is_nominal(subject) or not (is_nominal(object) or is_purpose):
        return
    if any(token.dependency == "nsubj" and tree.is_infinitive(tree.parent(token)) for token in (subject, object)):
        return
    if len(walk) == 2 and not pattern.steps[1].link and is_purpose:
        return
    lemmas = (token.lemma for step, token in filled if step.pieces == pattern.main_words)
    main_word = next(lemmas, min(pattern.main_words, default=""))
    objects = _named_by(tree, object) if pattern.relation == "produces" else [(object, "")]
    for (subject_head, detour), (holder, other_detour) in product(_named_by(tree, subject), objects):
        for object_head in _held_by(tree, holder):
            if subject_head is not object_head:
                terms = term_at(tree, subject_head), term_at(tree, object_head)
                yield Match(pattern, *terms, main_word, detour or other_detour)


def _held_by(tree: Tree, noun: Token) -> list[Token]:
    """Looks through "a set of" and "a kind of"."""
    if noun.lemma in CONTAINER_NOUNS:
        for preposition, content in tree.prepositional_objects(noun):
            if preposition == "of":
                return tree.with_conjuncts(content)
    return [noun]


def _named_by(tree: Tree, noun: Token) -> list[tuple[Token, str]]:
    """What a description stands for: in "Git is a tool for merging", the tool is Git."""
    first = tree.first_conjunct(noun)
    if first.dependency == "pobj" and (holder := tree.parent(tree.parent(first))).lemma in CONTAINER_NOUNS:
        first = holder
    if first.dependency == "attr" and (named := subjects(tree, tree.parent(first))):
        return [(token, "copula") for token in named]
    if first.dependency == "appos" and noun.tag == "NN" and is_nominal(tree.parent(first)):
        return [(tree.parent(first), "apposition")]
    if noun.tag == "NN" and (names := [child for child in tree.children(noun, "appos") if child.tag == "NNP"]):
        return [(noun, ""), (names[0], "apposition")]
    # The parser hangs "developed by" in "is a shell for Unix developed by" on the nearest noun, not the right one.
    if first.dependency == "pobj" and tree.children(noun, "acl", "relcl"):
        for ancestor in tree.lineage(first):
            if ancestor.dependency == "attr":
                return [(noun, ""), *((token, "far copula") for token in subjects(tree, tree.parent(ancestor)))]
            if ancestor.dependency not in ("pobj", "prep", "conj"):
                break
    return [(noun, "")]


def _is_dated(match: Match) -> bool:
    return match.pattern.relation not in RELATIONS and bool(DATE.search(match.object.text))


def _is_plausible(match: Match) -> bool:
    """With no word of its own, as in "X , a Y" or "X for Y", a pattern counts only for a name or a definition."""
    pattern = match.pattern
    if len(pattern.steps) > 2 or pattern.steps[1].link in ("such as", "including", "like"):
        return True
    is_name = match.subject.head.text[0].isupper() or match.subject.head.tag == "PRP$"
    if pattern.relation == "isa":
        return is_name and match.object.head.text[0].islower()
    return is_name or bool(match.detour) or match.subject.head.dependency in ("nsubj", "nsubjpass")
