"""The names that a document gives its own topic."""

import re
from dataclasses import dataclass

from relations.language.lexicon import NAMING_VERBS, PRONOUNS
from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_nominal
from relations.language.phrases import Phrase, term_at
from relations.language.spelling import name_key
from relations.values.documents import SourceDocument, topic_name
from relations.values.field import GENERIC_KINDS


@dataclass(frozen=True, slots=True)
class Topic:
    name: str  # as the text writes it
    keys: frozenset[str]
    kinds: frozenset[str]  # the nouns by which the text may refer back to it
    spans: tuple[tuple[int, int], ...]  # where the text spells the title

    def is_named(self, text: str) -> bool:
        return name_key(text) in self.keys


def find_topic(document: SourceDocument, trees: list[Tree]) -> Topic:
    title = topic_name(document.title)
    spellings = list(_spelling(title).finditer(document.text)) if title else []
    name = _as_written(title, spellings)
    names = [title, *document.bold_names, *(found["acronym"] or "" for found in spellings)]
    kinds = set(GENERIC_KINDS)
    if trees and (subject := main_subject(trees[0])) and subject.lemma not in PRONOUNS:
        first, opening = trees[0], term_at(trees[0], subject)
        aliases = _aliases(opening)
        # A title that the text never uses, such as a file's name, yields to the first sentence's subject.
        if not spellings and (subject.tag not in ("NN", "NNS") or not title):
            name = opening.text
        if not spellings or name_key(title) in map(name_key, aliases):
            names += aliases
        for attribute in first.children(first.parent(subject), "attr"):
            kinds.update(word.lemma for word in first.with_conjuncts(attribute))
    spans = tuple(found.span("name") for found in spellings)
    return Topic(name, frozenset(filter(None, map(name_key, names))), frozenset(kinds), spans)


def main_subject(tree: Tree) -> Token | None:
    return next((child for child in tree.children(tree.root, "nsubj", "nsubjpass") if is_nominal(child)), None)


def _spelling(title: str) -> re.Pattern[str]:
    acronym = r"(?: \((?P<acronym>(?-i:[A-Z][A-Za-z0-9/]*[A-Z0-9]))\))?"
    return re.compile(rf"(?<![\w-])(?P<name>{re.escape(title)})(?:e?s)?(?![\w+#]){acronym}", re.IGNORECASE)


def _as_written(title: str, spellings: list[re.Match[str]]) -> str:
    """A title always starts with a capital. The text knows better, most of all inside a sentence."""
    inside = [found for found in spellings if re.fullmatch(r"[\w,] ", found.string[found.start() - 2 : found.start()])]
    return next((found["name"] for found in inside + spellings if found["name"][1:] == title[1:]), title)


def _aliases(opening: Phrase) -> list[str]:
    """The first sentence's subject, and the other names that stand beside it before the verb."""
    tree, subject = opening.tree, opening.head
    heads = [subject]
    for token in tree.tokens[subject.index + 1 : max(subject.head, subject.index)]:
        if token.lemma in NAMING_VERBS:
            heads += tree.children(token, "oprd", "dobj") + [noun for _, noun in tree.prepositional_objects(token)]
        elif token.dependency in ("appos", "conj") and tree.parent(token) in heads and is_nominal(token):
            heads.append(token)
    phrases = [term_at(tree, head) for head in heads]
    return [phrase.text for phrase in phrases if phrase.determiner not in ("a", "an") or phrase.head is subject]
