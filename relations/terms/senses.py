"""Mentions, the senses that they can have, and the names that lead to those."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from relations.core.concepts import Core
from relations.language.glossary import Glossary
from relations.language.spelling import (
    JOINER,
    LONGEST_KEY,
    PROPER,
    as_activity,
    fold,
    in_singular,
    is_ordinary,
    is_proper,
    plain_key,
    tidy,
)
from relations.values.documents import qualifier_of, topic_name
from relations.values.field import HOME_QUALIFIERS

VERB_TAGS = re.compile(r"(?:TO |RB )?(VB[PZG]?)\b")
VERB_WORDS = re.compile(r"[a-z]+(?:$|,| (?!\w+ing$))")  # not "spell checking"


class Use(NamedTuple):
    """One end of a piece of evidence."""

    text: str
    tags: str = ""
    determiner: str = ""
    is_topic: bool = False
    link: str = ""
    relation: str = ""
    is_object: bool = False
    score: float = 0
    document: int | None = None
    calls_it_a_maker: bool = False  # its statement does: "Oracle is a company"

    @property
    def is_served(self) -> bool:
        return self.is_object and self.relation in ("usedFor", "provides")

    @property
    def is_activity(self) -> bool:
        """A verb phrase that states a purpose. What is provided may start like one and be a thing: "routing tables"."""
        if not self.is_served or self.is_topic:
            return False
        verb = VERB_TAGS.match(self.tags)
        if not verb or (verb[1] == "VBG" and self.relation == "provides") or self.tags in ("VBG", "VBZ"):
            return False
        return bool(VERB_WORDS.match(self.text))

    @property
    def names_a_kind(self) -> bool:
        return (self.is_object and self.relation == "isa") or self.determiner in ("a", "an")

    @property
    def is_counted(self) -> bool:
        return self.names_a_kind or in_singular(self.wording) != self.wording

    @property
    def wording(self) -> str:
        return as_activity(tidy(self.text)) if self.is_activity else tidy(self.text)


class Sense(NamedTuple):
    key: str
    name: str
    title: str = ""


class Entry(NamedTuple):
    """A meaning that a document, a redirect or a person gives a name."""

    name: str
    source: str
    sense: Sense
    glossary: Glossary | None = None  # of the document that gives it


def titled_sense(title: str, name: str, stored: bool) -> Sense:
    """`name` is the title's name in its true letter case."""
    if not is_proper(name) and fold(in_singular(name)) == fold(name):
        name = in_singular(name)
    key, qualifier = plain_key(name), qualifier_of(title)
    if qualifier and (is_proper(name) or qualifier not in HOME_QUALIFIERS):
        return qualified_sense(title, name)
    # The document "Internet Protocol" is not about every Internet protocol.
    if stored and " " in name and is_proper(name) and all(map(is_ordinary, JOINER.split(name))):
        key = PROPER + key
    return Sense(key, name, title)


def qualified_sense(title: str, name: str) -> Sense:
    qualifier = qualifier_of(title)
    return Sense(
        f"{fold(name)}|{qualifier or title}"[:LONGEST_KEY], f"{name} ({qualifier})" if qualifier else title, title
    )


def document_entries(glossary: Glossary, topic: Sense) -> Iterator[Entry]:
    yield Entry(glossary.topic, "title", topic)
    for alias in glossary.aliases:
        yield Entry(alias, "alias", topic)
    for short, full in glossary.acronyms.items():
        if short != glossary.topic and short not in glossary.aliases:
            yield Entry(short, "acronym", Sense(plain_key(full), full))


class Gazetteer(NamedTuple):
    """The part of the workspace's names that some documents need."""

    entries: Mapping[str, list[Entry]]  # by folded name
    topics: Mapping[int | None, Sense]  # by document
    titles: Mapping[str, dict[str, Sense]]  # by title, then site
    redirects: Mapping[str, dict[str, str]]  # the same
    clues: Mapping[str, list[Entry]]  # to namesakes and longer names, by folded name
    core: Core

    def sense_of_title(self, title: str, written: str, site: str = "") -> Sense:
        """What the title means on `site` or, failing that, anywhere."""
        documents, targets = self.titles.get(title, {}), self.redirects.get(title, {})
        if targets and site not in documents and (site in targets or not documents):
            title = targets.get(site) or min(targets.values())
        if documents := self.titles.get(title, {}):
            return documents.get(site) or min(documents.values())
        name = tidy(topic_name(title) or title)
        first, space, _ = name.partition(" ")
        # Every title starts with a capital. It is kept if the text has it too, or if the rest shows a name.
        is_name = is_proper(name) if space else is_proper(written)
        if not is_name and first.istitle() and first not in written and all(map(is_ordinary, first.split("-"))):
            name = name[0].lower() + name[1:]
        return titled_sense(title, name, stored=False)
