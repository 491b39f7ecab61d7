"""Where a term begins and ends, by the parse."""

from dataclasses import dataclass

from relations.language.lexicon import COMPANY_FORMS, IDLE_MODIFIERS, RELATIONAL_NOUNS
from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_verb

MODIFIERS = ("compound", "amod", "nmod", "nummod")


@dataclass(slots=True, eq=False)
class Phrase:
    """A term's words. They are unbroken except in a shared object: "create files" from "create and edit files"."""

    tree: Tree
    tokens: list[Token]
    head: Token
    text: str

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end

    @property
    def is_unbroken(self) -> bool:
        return self.tokens[-1].index - self.tokens[0].index + 1 == len(self.tokens)

    @property
    def determiner(self) -> str:
        nearby = self.tree.children(self.head, "det") or self.tree.tokens[: self.tokens[0].index][-1:]
        return next((token.text.lower() for token in nearby if token.tag in ("DT", "PRP$")), "")


def phrase_of(tree: Tree, tokens: list[Token], head: Token | None = None) -> Phrase:
    """With no head given, it is the word nearest the root."""
    if head is None:
        head = min(reversed(tokens), key=lambda token: (not token.text[0].isalnum(), len(tree.lineage(token))))
    glued = (
        token.text if before.end == token.start else " " + token.text
        for before, token in zip(tokens, tokens[1:], strict=False)
    )
    return Phrase(tree, tokens, head, tokens[0].text + "".join(glued))


def term_at(tree: Tree, head: Token) -> Phrase:
    if is_verb(head) and head.dependency != "nsubj":
        return _verb_phrase(tree, head)
    words = _noun_words(tree, head)
    return phrase_of(tree, tree.tokens[words[0].index : _complement_end(tree, head, words[-1]).index + 1], head)


def _complement_end(tree: Tree, head: Token, last: Token) -> Token:
    """A name runs on through "of" ("University of Kent"), and so does a noun that says nothing without it."""
    for preposition, target in tree.prepositional_objects(head):
        if target.index > last.index + 1 and tree.tokens[last.index + 1].lemma == preposition and not is_verb(target):
            words = _noun_words(tree, target)
            in_name = head.tag.startswith("NNP") and words[0].index == last.index + 2 and words[0].text.istitle()
            if (in_name and preposition in ("of", "for", "on")) or (
                head.lemma in RELATIONAL_NOUNS and preposition == "of"
            ):
                return words[-1]
    return last


def without_idle_opening(phrase: Phrase) -> Phrase:
    """From "several popular editors", "editors"."""
    tokens = phrase.tokens
    while tokens[0] is not phrase.head and len(tokens) > 1 and tokens[1].text[0].isalnum() and _is_idle(*tokens[:2]):
        tokens = tokens[1:]
    is_whole = tokens is phrase.tokens or tokens[0].tag in ("CC", "IN")
    return phrase if is_whole else phrase_of(phrase.tree, tokens, phrase.head)


def _noun_words(tree: Tree, head: Token) -> list[Token]:
    tokens = tree.tokens
    modifiers = [word.index for child in tree.children(head, *MODIFIERS) for word in tree.subtree(child)]
    first = last = head.index
    while first > min(modifiers, default=first) and not _ends_phrase(tokens, first - 1):
        first -= 1
    if head.text.lower().rstrip(".") in COMPANY_FORMS and first > 1 and tokens[first - 1].text == ",":
        first -= 2
        while first > 0 and tokens[first - 1].tag.startswith("NNP"):
            first -= 1
    while first < head.index and _is_idle(tokens[first], tokens[first + 1]):
        first += 1
    while first > 0 and _joined(tokens[first - 1], tokens[first]):
        first -= 1
    while last + 1 < len(tokens) and (_joined(tokens[last], tokens[last + 1]) or _is_version(tokens[last + 1], head)):
        last += 1
    return tokens[first : last + 1]


def _ends_phrase(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    return token.text in ',;:()"“”' or (token.tag in ("CC", "POS", "DT") and token.end != tokens[index + 1].start)


def _is_idle(token: Token, following: Token) -> bool:
    capitalised_inside = token.index > 0 and token.text[0].isupper()
    return token.text.lower() in IDLE_MODIFIERS and token.end != following.start and not capitalised_inside


def _joined(left: Token, right: Token) -> bool:
    """Whether they are parts of one written word: "TCP/IP", "C#", "open-source"."""
    loose = any(token.text in ',;:()[]"“”.!?—' or token.tag in ("POS", "``", "''") for token in (left, right))
    return left.end == right.start and not loose


def _is_version(token: Token, head: Token) -> bool:
    return token.head == head.index and token.dependency == "nummod"


def _verb_phrase(tree: Tree, verb: Token) -> Phrase:
    """The verb with its object, which may stand after a later verb of the same list."""
    for owner in tree.with_conjuncts(verb):
        for target in tree.children(owner, "dobj"):
            words = _noun_words(tree, target)
            if target.index > owner.index and words[0].index > verb.index:
                unbroken = tree.tokens[verb.index : words[-1].index + 1]
                return phrase_of(tree, unbroken if owner is verb else [verb, *words], verb)
    for _, target in tree.prepositional_objects(verb):
        if target.index > verb.index and not is_verb(target):
            return phrase_of(tree, tree.tokens[verb.index : _noun_words(tree, target)[-1].index + 1], verb)
    return phrase_of(tree, [verb], verb)


def split_name_from_kind(phrase: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two halves, in order, of "the programming language | Lisp" or "the Linux | kernel"."""
    tokens = phrase.tokens
    capitalised = [token.text[0].isupper() for token in tokens]
    changes = [at for at in range(1, len(tokens)) if capitalised[at] != capitalised[at - 1]]
    if phrase.determiner != "the" or len(changes) != 1 or not tokens[changes[0] - 1].tag.startswith("NN"):
        return None
    left, right = tokens[: changes[0]], tokens[changes[0] :]
    if left[-1].end == right[0].start:
        return None
    return phrase_of(phrase.tree, left, left[-1]), phrase_of(phrase.tree, right, right[-1])
