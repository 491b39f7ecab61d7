"""Questions about the dependency tree of one sentence."""

from collections.abc import Iterator

from relations.language.parsers.tokens import Sentence, Token

PREPOSITIONS = ("prep", "agent", "dative")
LONGEST_LIST = 30


def is_verb(token: Token) -> bool:
    return token.tag.startswith("VB")


def is_nominal(token: Token) -> bool:
    # Unknown names get any tag, so a subject counts too.
    is_subject = token.dependency in ("nsubj", "nsubjpass") and token.tag not in ("WDT", "WP", "DT", "EX", "CD")
    is_gerund = token.tag == "VBG" and token.dependency == "dobj"
    return token.tag.startswith("NN") or token.tag in ("PRP", "PRP$", "FW", "ADD", "XX") or is_subject or is_gerund


class Tree:
    def __init__(self, tokens: Sentence) -> None:
        self.tokens = tokens
        self.start, self.end = tokens[0].start, tokens[-1].end
        self._children: list[list[Token]] = [[] for _ in tokens]
        for token in tokens:
            if token.head != token.index:
                self._children[token.head].append(token)
        self.root = self.lineage(tokens[0])[-1]

    def parent(self, token: Token) -> Token:
        return self.tokens[token.head]

    def children(self, token: Token, *dependencies: str) -> list[Token]:
        """In sentence order; all of them when no dependency is named."""
        children = self._children[token.index]
        return [child for child in children if child.dependency in dependencies] if dependencies else children

    def lineage(self, token: Token) -> list[Token]:
        """The token, then each ancestor up to the root."""
        line = [token]
        while token.head != token.index:
            token = self.tokens[token.head]
            line.append(token)
        return line

    def subtree(self, token: Token) -> list[Token]:
        found = [token]
        for member in found:
            found += self._children[member.index]
        return found

    def with_conjuncts(self, token: Token) -> list[Token]:
        """The token and the list members that follow it."""
        found = [token]
        for member in found:
            found += self.children(member, "conj")
        return found[:LONGEST_LIST]

    def first_conjunct(self, token: Token) -> Token:
        while token.dependency == "conj" and token.head != token.index:
            token = self.parent(token)
        return token

    def is_infinitive(self, verb: Token) -> bool:
        return any(aux.tag == "TO" for aux in self.children(verb, "aux"))

    def prepositional_objects(self, token: Token) -> Iterator[tuple[str, Token]]:
        for first in self.children(token, *PREPOSITIONS):
            for preposition in self.with_conjuncts(first):
                such = preposition.index > 0 and self.tokens[preposition.index - 1].lemma == "such"
                word = "such as" if such else preposition.text.lower()
                yield from ((word, child) for child in self.children(preposition, "pobj", "pcomp"))

    def path(self, first: Token, second: Token) -> tuple[list[Token], Token, list[Token]]:
        """The tokens from `first` up to their lowest common ancestor, that ancestor, and those down to `second`."""
        up, down = self.lineage(first), self.lineage(second)
        top = up[-1]
        while up and down and up[-1] is down[-1]:
            top = up.pop()
            down.pop()
        return up, top, down[::-1]

    def collapsed(self, up: list[Token], down: list[Token]) -> list[str]:
        """A path's labels, with each preposition folded into one: `prep_of`. List members count as their first."""
        return [f"{label}<" for label in self._labels(up)] + [f">{label}" for label in self._labels(down)]

    def _labels(self, tokens: list[Token]) -> list[str]:
        return [
            f"prep_{token.text.lower()}" if token.dependency in PREPOSITIONS else token.dependency
            for token in tokens
            if token.dependency not in ("pobj", "pcomp", "conj")
        ]
