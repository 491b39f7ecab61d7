"""Which thing a mention means. When in doubt two mentions stay apart: a wrong merge is worse than a missed one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from relations.language.spelling import (
    AFTER_HEAD,
    JOINER,
    LONGEST_KEY,
    PROPER,
    abbreviates,
    as_activity,
    fold,
    head_of,
    in_singular,
    is_capitalised,
    is_ordinary,
    is_proper,
    plain_key,
    tidy,
)
from relations.terms.glossary import CUE, Glossary
from relations.terms.parents import JOINING, kind_nouns
from relations.values.documents import topic_name

# In an IT ontology "library" is "Library (computing)" until a document says otherwise.
HOME_FIELDS = frozenset(
    "computing, software, computer science, programming, computer programming, networking, computer networking, "
    "operating system, data structure, abstract data type, information technology, computer".split(", ")
)
LEAST_LIKENESS = 0.05  # of two documents' words, for a name on one to be read as the other defines it
LEAST_LEAD = 1.5  # of the likeliest meaning's likeness over the next one's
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

    @property
    def is_activity(self) -> bool:
        """A verb phrase that states a purpose. What is provided may start like one and be a thing: "routing tables"."""
        if not self.is_object or self.is_topic or self.relation not in ("usedFor", "provides"):
            return False
        verb = VERB_TAGS.match(self.tags)
        if not verb or (verb[1] == "VBG" and self.relation == "provides") or self.tags in ("VBG", "VBZ"):
            return False
        return bool(VERB_WORDS.match(self.text))

    @property
    def names_a_kind(self) -> bool:
        return (self.is_object and self.relation == "isa") or self.determiner in ("a", "an")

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


def qualifier_of(title: str) -> str:
    return title[len(topic_name(title)) :].strip(" ()") if title.endswith(")") else ""


def titled_sense(title: str, name: str, stored: bool) -> Sense:
    """`name` is the title's name in its true letter case."""
    if not is_proper(name) and fold(in_singular(name)) == fold(name):
        name = in_singular(name)
    key, qualifier = plain_key(name), qualifier_of(title)
    if qualifier and (is_proper(name) or qualifier not in HOME_FIELDS):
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


class Reader:
    """Reads the mentions of one document."""

    def __init__(self, glossary: Glossary, document: int | None) -> None:
        self.glossary, self.document = glossary, document
        self._names: dict[tuple[str, str, bool], str] = {}

    def name_of(self, use: Use) -> str:
        known = (use.text, use.tags, use.is_object)
        if known not in self._names:
            self._names[known] = self.glossary.true_case(use.wording, use.tags.startswith("NNP") or not use.tags)
        return self._names[known]

    def names_needed(self, uses: Iterable[Use]) -> Iterator[str]:
        yield from (fold(self.name_of(use)) for use in uses)
        yield from map(fold, self.glossary.acronyms.values())

    def titles_needed(self, uses: Iterable[Use]) -> set[str]:
        return {self.glossary.document.title, *self.links.values(), *(use.link for use in uses)} - {""}

    @cached_property
    def links(self) -> dict[str, str]:
        """A document links only the first mention of a thing. Words that it links to two documents are left out."""
        document = self.glossary.document
        targets: dict[str, str] = {}
        for start, end, target in document.links:
            if words := tidy(document.text[start:end]):
                key = plain_key(self.glossary.true_case(words, tagged_as_name=True))
                targets[key] = target if targets.get(key, target) == target else ""
        return targets

    def sense_of(self, use: Use, gazetteer: Gazetteer) -> Sense:
        topic = gazetteer.topics.get(self.document)
        if topic and use.is_topic and self._is_topic(use.text):
            return topic
        name = self.name_of(use)
        if self.glossary.acronyms and (full := self.glossary.acronyms.get(in_singular(name))):
            if topic and in_singular(name) in (self.glossary.topic, *self.glossary.aliases):
                return topic
            name = full
        elif topic and name.isupper() and abbreviates(name, self.glossary.topic):
            return topic
        link = use.link or (self.links.get(plain_key(name)) if self.links else "")
        if link and _is_name_for(name, link):
            return gazetteer.sense_of_title(link, name, self.glossary.site)
        entries = gazetteer.entries.get(fold(name))
        return (entries and self._choose(name, use, entries)) or Sense(plain_key(name), name)

    def _is_topic(self, text: str) -> bool:
        """A proposer takes any bold name or first subject for the topic, though it may name something related."""
        topic, name = self.glossary.topic, in_singular(tidy(text))
        if text == topic or fold(name) in self.glossary.own_names or abbreviates(name, topic):
            return True
        if name in self.glossary.acronyms:
            return False
        return name.lower() in self.glossary.opening.lower() or is_short_for(name, topic) or is_short_for(topic, name)

    def _choose(self, name: str, use: Use, entries: list[Entry]) -> Sense | None:
        entries = [entry for entry in entries if _could_mean(name, use, entry)]
        exact = [entry for entry in entries if plain_key(entry.name) == plain_key(name)]
        for entry in exact:
            if entry.source == "person" or (entry.glossary and entry.glossary.document == self.glossary.document):
                return entry.sense
        # One wiki's redirect does not take the name from another's article.
        usual = next((entry.sense for entry in sorted(exact, key=_is_no_article) if _is_usual_meaning(entry)), None)
        if not self.glossary.document.text:
            senses = {entry.sense.key: entry.sense for entry in exact}
            return usual or (senses.popitem()[1] if len(senses) == 1 else None)
        if usual and all(entry.source != "title" or entry.sense == usual for entry in entries):
            return usual
        return self._likeliest(name, entries) or usual

    def _likeliest(self, name: str, entries: list[Entry]) -> Sense | None:
        likeness: dict[str, list[tuple[float, Sense]]] = defaultdict(list)
        for entry in entries:
            likeness[entry.sense.key].append((self._likeness(name, entry), entry.sense))
        ranked = sorted(map(max, likeness.values()), reverse=True)
        if not ranked or (ranked[1:] and ranked[0][0] < LEAST_LEAD * ranked[1][0]):
            return None
        best, sense = ranked[0]
        return sense if best >= _likeness_needed(name, sense, witnesses=len(likeness[sense.key])) else None

    def _likeness(self, name: str, entry: Entry) -> float:
        """The cosine of the two documents' words, with more for those that tell this meaning from others."""
        if entry.glossary is None:
            return 0
        own = set(CUE.findall(name.lower()))
        here = self.glossary.cues - own
        telling = set(CUE.findall(entry.sense.name.lower())) - own
        return self.glossary.likeness(entry.glossary, name) + 0.1 * len(telling & here) / (len(telling) or 1)


def _likeness_needed(name: str, sense: Sense, witnesses: int) -> float:
    """The more things a name can stand for, the more it takes."""
    if name.isalpha() and name.islower():
        return 5 * LEAST_LIKENESS
    if len(name) <= 2:
        return 3 * LEAST_LIKENESS
    return (2.5 if witnesses == 1 and abbreviates(name, sense.name) else 1) * LEAST_LIKENESS


def is_short_for(short: str, name: str) -> bool:
    """ "Archie" and "search engine" are short for "Archie search engine", but "Java" is not for "History of Java"."""
    part, whole = short.lower(), name.lower()
    if fold(part) == fold(whole):
        return True
    if whole.endswith(" " + part):
        return not (AFTER_HEAD | JOINING).intersection(whole.removesuffix(part).split())
    return whole.startswith(part + " ") and head_of(whole) in kind_nouns() and head_of(whole) != head_of(part)


def _is_name_for(name: str, title: str) -> bool:
    """Any words may link to a related page. The link tells what they mean only if they are a name of that page."""
    topic = tidy(topic_name(title))
    if fold(name) in (fold(topic), fold(topic.lower())) or abbreviates(name, topic):
        return True
    # "Windows" for "Microsoft Windows", but not "Linux" for "History of Linux".
    return is_proper(name) and topic.endswith(" " + name) and all(word[0].isupper() for word in topic.split())


def _could_mean(name: str, use: Use, entry: Entry) -> bool:
    if entry.source == "title" and any(map(str.isdigit, qualifier_of(entry.sense.title))):
        return False  # "iPad (6th generation)" is not what others mean by "iPad"
    if len(name) <= 3 and is_capitalised(entry.name[1:]) and is_capitalised(name[1:]):
        return plain_key(name) == plain_key(entry.name)  # DOS is not DoS
    if " " not in name and " " not in entry.name:
        return plain_key(name).startswith(PROPER) == plain_key(entry.name).startswith(PROPER)
    if is_proper(entry.name) and not is_proper(name):
        return not (use.names_a_kind or use.is_activity or in_singular(name) != name) or entry.source == "person"
    return True


def _is_usual_meaning(entry: Entry) -> bool:
    """Wikipedia gives a bare title or a redirect to a name's usual meaning. Several words seldom have another."""
    if entry.source == "title":
        return "|" not in entry.sense.key
    return entry.source == "redirect" or (entry.source == "alias" and " " in entry.name and is_proper(entry.name))


def _is_no_article(entry: Entry) -> bool:
    return not (entry.source == "title" and entry.glossary and entry.glossary.document.text)
