"""Which thing a mention means. When in doubt two mentions stay apart: a wrong merge is worse than a missed one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from relations.core.concepts import Core
from relations.language.glossary import CUE, Glossary
from relations.language.spelling import (
    PROPER,
    abbreviates,
    fold,
    in_singular,
    is_capitalised,
    is_ordinary,
    is_proper,
    plain_key,
    tidy,
)
from relations.terms.bearers import Source, code_in, company_in, maker_meant
from relations.terms.senses import Entry, Gazetteer, Sense, Use
from relations.values.documents import qualifier_of, topic_name
from relations.values.field import HOME_QUALIFIERS, KIND_NOUNS

LEAST_LIKENESS = 0.05  # of two documents' words, for a name on one to be read as the other defines it
LEAST_LEAD = 1.5  # of the likeliest meaning's likeness over the next one's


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
        for use in uses:
            yield fold(self.name_of(use))
            if " " in use.text:
                yield from map(fold, filter(None, (company_in(use.text), code_in(use.wording))))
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
        company = company_in(use.text)
        if company and (maker := maker_meant(use, gazetteer.clues.get(fold(company), []))):
            return maker
        if topic and use.is_topic and self.glossary.may_name_topic(use.text):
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
        sense = self._known_sense(name, use, gazetteer) or self._without_its_maker(name, use, gazetteer)
        if not sense and company:
            return Sense(plain_key(company), name)
        return _as_in_the_core(sense or Sense(plain_key(name), name), use, gazetteer.core)

    def _known_sense(self, name: str, use: Use, gazetteer: Gazetteer) -> Sense | None:
        entries = gazetteer.entries.get(fold(name), [])
        usual = self._choose(name, use, entries) if entries else None
        clues = [clue for clue in gazetteer.clues.get(fold(name), ()) if _could_mean(name, use, clue)]
        if not clues or any(entry.source == Source.PERSON for entry in entries):
            return usual
        if usual and all(usual.key != clue.sense.key for clue in clues if clue.source == Source.PRODUCT):
            return self._person_meant(use, clues) or usual
        other = maker_meant(use, clues) or self._person_meant(use, clues)
        return other or (usual if entries else _only_sense(use, clues, Source.SHORT))

    def _person_meant(self, use: Use, clues: list[Entry]) -> Sense | None:
        """ "Codd" is the Edgar F. Codd whom this document names. With initials, he may be another document's."""
        people = [clue for clue in clues if clue.source == Source.SURNAME and use.relation == "produces"]
        if not people or use.is_object:
            return None
        if named := {clue.sense for clue in people if clue.sense.name in self.glossary.document.text}:
            return named.pop() if len(named) == 1 else None
        return _only_sense(use, people, Source.SURNAME) if "." in use.text else None

    def _without_its_maker(self, name: str, use: Use, gazetteer: Gazetteer) -> Sense | None:
        """ "IBM DB2" is the DB2 that IBM makes. "Borland Pascal" is not Pascal, whose page names another maker."""
        made = [clue for clue in gazetteer.clues.get(fold(name), ()) if clue.source == Source.MADE]
        short = min((clue.sense.name for clue in made), default=code_in(name))
        if not short or use.names_a_kind:
            return None
        sense = self._known_sense(short, use, gazetteer) or Sense(plain_key(short), name)
        sayers = {clue.glossary.document.title for clue in made if clue.glossary}
        return sense if not sense.title or sense.title in sayers else None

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
    """Wikipedia gives a bare title or a redirect to a name's usual meaning. Long names seldom have another."""
    if entry.source == "title":
        return "|" not in entry.sense.key
    is_coined = len(entry.name) > 5 and not entry.name.isupper() and not is_ordinary(entry.name)
    is_telling = is_proper(entry.name) and (" " in entry.name or is_coined)
    return entry.source == "redirect" or (entry.source == "alias" and is_telling)


def _is_no_article(entry: Entry) -> bool:
    return not (entry.source == "title" and entry.glossary and entry.glossary.document.text)


def _only_sense(use: Use, clues: list[Entry], source: str) -> Sense | None:
    senses = {clue.sense for clue in clues if clue.source == source}
    return senses.pop() if len(senses) == 1 and not use.names_a_kind else None


def _as_in_the_core(sense: Sense, use: Use, core: Core) -> Sense:
    """A synonym is its concept. But IBM's "VM" is no virtual machine, and a "macro" is "macro support" if provided."""
    is_word = sense.name.istitle() and sense.name.lower() in KIND_NOUNS
    concept = core.by_name.get(plain_key(sense.name.lower()) if is_word else sense.key)
    field, _, rest = sense.name.partition(" ")
    if not concept and field in HOME_QUALIFIERS and " " in rest:  # a "computer operating system"
        concept = core.by_key.get(plain_key(rest))
    is_telling = sense.name.isupper() and len(sense.name) > 3  # "DBMS"
    if not concept or sense.title or (is_proper(sense.name) and not (is_word or is_telling or use.is_counted)):
        return sense
    is_fit = use.is_served or concept.label not in core.activities
    return Sense(plain_key(concept.label), concept.label) if is_fit else sense
