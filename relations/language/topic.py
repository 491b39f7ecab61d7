"""A document's topic, as one of its passages refers to it."""

import re
from dataclasses import dataclass

from relations.language.glossary import Glossary
from relations.language.inflection import singular
from relations.language.lexicon import NAMING_VERBS, PRONOUNS
from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_nominal
from relations.language.phrases import Phrase, term_at
from relations.language.spelling import name_key
from relations.values.documents import topic_name
from relations.values.field import GENERIC_KINDS


@dataclass(frozen=True, slots=True)
class Topic:
    name: str  # as the text writes it; empty if there is none
    keys: frozenset[str]
    kinds: frozenset[str]  # the nouns by which the text may refer back to it
    spans: tuple[tuple[int, int], ...]  # where the text spells the title

    def is_named(self, text: str) -> bool:
        return name_key(text) in self.keys


def topic_in_section(glossary: Glossary, text: str) -> Topic:
    """It needs no parse of the lead, so a section can be read alone."""
    title = topic_name(glossary.document.topic_title)
    spellings = list(_spelling(title).finditer(text)) if title else []
    keys = frozenset(filter(None, map(name_key, [title, *glossary.aliases]))) if title else frozenset()
    kinds = GENERIC_KINDS.union(map(singular, glossary.kind_words[-1:]))
    return Topic(_as_written(title, spellings), keys, kinds, tuple(found.span("name") for found in spellings))


def topic_in_lead(glossary: Glossary, text: str, trees: list[Tree]) -> Topic:
    topic, title = topic_in_section(glossary, text), topic_name(glossary.document.topic_title)
    if not trees or not (subject := main_subject(trees[0])) or subject.lemma in PRONOUNS:
        return topic
    first, opening = trees[0], term_at(trees[0], subject)
    name, names = topic.name, _aliases(opening)
    # A title that the text never uses, such as a file's name, yields to the first sentence's subject.
    if not topic.spans and (subject.tag not in ("NN", "NNS") or not title):
        name = opening.text
    if topic.spans:
        names = list(filter(glossary.may_name_topic, names)) if name_key(title) in map(name_key, names) else []
    attributes = first.children(first.parent(subject), "attr")
    kinds = topic.kinds.union(word.lemma for each in attributes for word in first.with_conjuncts(each))
    return Topic(name, topic.keys.union(filter(None, map(name_key, names))), kinds, topic.spans)


def main_subject(tree: Tree) -> Token | None:
    return next((child for child in tree.children(tree.root, "nsubj", "nsubjpass") if is_nominal(child)), None)


def _spelling(title: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?P<name>{re.escape(title)})(?-i:e?s)?(?![\w+#])", re.IGNORECASE)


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
