"""The names that one document defines: its acronyms, and its topic's. Nothing else decides what names the topic."""

import math
import re
from functools import cached_property

from relations.language.sentences import split_sentences
from relations.language.spelling import (
    AFTER_HEAD,
    COMPANY_FORM,
    JOINING,
    LITTLE_WORDS,
    PRAISE,
    abbreviates,
    fold,
    head_of,
    head_position,
    in_singular,
    is_capitalised,
    is_ordinary,
    is_proper,
    tidy,
)
from relations.values.documents import SourceDocument, qualifier_of, topic_name
from relations.values.field import KIND_NOUNS, NAMING_QUALIFIERS

ACRONYM = re.compile(r"\((?:or |abbreviated (?:as )?)?([A-Za-z0-9][\w/&+.-]{1,11})(?=[),;])")
EXPANSION = re.compile(
    r"\b([A-Z][\w/&+]{1,9}) \((?:(?:an? \w+|short|acronym|abbreviation) (?:for|of) )?([^(),;]{6,80})[),;]"
)
OPENING_VERB = re.compile(r" (?:is|are|was|were|refers? to) (?!(?:also |often |sometimes )?(?:known|called)\b)")
OTHER_NAME = re.compile(
    r"(?:\b(?:known as|called|referred to as|shortened to|abbreviated(?: as| to)?|styli[sz]ed as|often(?= simply))"
    r"|[(,] ?or) "
    r"(?:simply |just )?(?:an? |the )?([^(),;:]{2,60})"
)
SPELT_OUT = re.compile(r"[(,;] ?((?:[A-Z][a-z]+ )+[A-Z][a-z]+)(?=[),;])")
MAKER = re.compile(r"(?:\b(?:by|from) (?=[A-Z])|^(?=[^,(@]*['’]s? @))([^,()@]*?)(?=['’]s? @|[,()]|$)")
CUE = re.compile(r"[a-z]{4,}")
NO_CUES = frozenset(
    "about after also although among based became because been before being between both called commonly could does "
    "during each early first from have however include includes including into known later like made main make many "
    "more most much name named often only originally other over part same several since some sometimes such than that "
    "their them then there these they this those through time typically under used uses using usually various well "
    "were when where which while widely will with within without would".split()
)
LONGEST_DEFINITION = 1000


def first_sentence(text: str) -> str:
    return " ".join(next(iter(split_sentences(text[:LONGEST_DEFINITION])), "").split())


def _count_initials(name: str) -> int:
    return sum(word not in LITTLE_WORDS for word in name.split(" "))


class Glossary:
    def __init__(self, document: SourceDocument) -> None:
        self.document = document

    def true_case(self, name: str, tagged_as_name: bool) -> str:
        """Undo the capital that a sentence or a title gave an ordinary word. The rest of the document knows best."""
        first, space, rest = name.partition(" ")
        if not first[:1].isupper() or not first[1:].islower() or (rest and is_proper(name)):
            return name
        lowered = first.lower() + space + rest
        if self._stands_inside(name):
            return name
        if f" {lowered}" in self.document.text:
            return lowered
        ordinary = all(map(is_ordinary, first.split("-")))
        return lowered if ordinary and not tagged_as_name and not self._stands_inside(first) else name

    def _stands_inside(self, words: str) -> bool:
        """Whether they are found, so spelt, in the middle of a sentence and not as the end of a longer name."""
        text, at = self.document.text, 0
        while (at := text.find(" " + words, at + 1)) > 0:
            before = text[text.rfind(" ", 0, at) + 1 : at]
            after = text[at + len(words) + 1 : at + len(words) + 3]
            follows_prose = before in ("A", "An", "The") or (before.islower() and before[-1] not in '.:!?"')
            if follows_prose and not after.removeprefix("s")[:1].isalnum() and not re.match(" [A-Z]", after):
                return True
        return False

    @cached_property
    def topic(self) -> str:
        """The title, with no qualifier, in the letter case of the text."""
        name = topic_name(self.document.topic_title) or self.document.topic_title
        if self.document.is_manual:
            return tidy(name)
        at = self.document.text.lower().find(name.lower())
        written = self.document.text[at : at + len(name)] if at >= 0 else ""
        if written.lower() == name.lower() and (written[1:] == name[1:] or " " not in name):
            name = written
        kind = qualifier_of(self.document.title).rpartition(" ")[2]
        if COMPANY_FORM.search(name) or (kind in NAMING_QUALIFIERS and self.document.text.startswith(name)):
            return tidy(name)
        if not kind and name.istitle() and name.lower() in KIND_NOUNS:
            return name.lower()
        # "Python is a language" opens with a name; "Encryption is the process" and "Compilers are" do not.
        is_named = " " not in name and not re.search(r"(ing|tion|ment|ity|ics|ogy|ware|sis|phy)$", name)
        is_named = is_named and not self.document.text.startswith(f"{name} are ")
        return self.true_case(tidy(name), tagged_as_name=is_named)

    @cached_property
    def opening(self) -> str:
        """The words before the first verb, if the title is among them."""
        verb = OPENING_VERB.search(first_sentence(self.document.text))
        words = verb.string[: verb.start()] if verb else ""
        return words if self.topic.lower() in words.lower() else ""

    @cached_property
    def kind_words(self) -> list[str]:
        """What the first sentence calls the topic: "a free web browser", in lower case and up to its head."""
        sentence = re.sub(r" \([^()]*\)", "", first_sentence(self.document.text))
        verb = OPENING_VERB.search(sentence)
        words = re.findall(r"[\w+#-]+", PRAISE.sub("", sentence[verb.end() :].lower())) if verb else []
        return words[: head_position(words) + 1]

    @cached_property
    def others(self) -> set[str]:
        """What the opening names beside the topic, in folded form: a second subject, or the topic's maker."""
        if self.document.is_manual or not self.opening:
            return set()
        rest = re.sub(re.escape(self.topic), "@", self.opening, count=1, flags=re.IGNORECASE)
        names = MAKER.findall(rest)
        if self.document.text[len(self.opening) :].startswith((" are ", " were ")):
            subjects = re.sub(r" \([^()]*\)", "", rest)
            names += re.split(r",? and |, ", subjects) if " and " in subjects else []
        return {fold(tidy(name.removeprefix("The "))) for name in names if name.strip() and "@" not in name}

    def may_name_topic(self, text: str) -> bool:
        """For words that a proposer takes for the topic."""
        topic, name = self.topic, in_singular(tidy(text))
        if text == topic or fold(name) in self.own_names or abbreviates(name, topic):
            return True
        if name in self.acronyms or fold(name) in self.others:
            return False
        is_in_opening = re.search(rf"(?<!\w){re.escape(name)}(?-i:e?s)?(?![\w+#])", self.opening, re.IGNORECASE)
        return bool(is_in_opening) or is_short_for(name, topic) or is_short_for(topic, name)

    @cached_property
    def aliases(self) -> list[str]:
        """The other names that the opening words give the topic."""
        bold = self.document.bold_names
        names = [name for name in bold if name in self.opening or abbreviates(name, self.topic)]
        names += [name for name in bold[:1] if self.document.text.removeprefix("The ").startswith(name)]
        names += [name for found in OTHER_NAME.findall(self.opening) for name in found.split(" or ")]
        names += [short for short, full in self.acronyms.items() if fold(full) == fold(self.topic)]
        names += [full for short, full in self.acronyms.items() if short == self.topic]
        names += [full for full in SPELT_OUT.findall(self.opening) if abbreviates(self.topic, full)]
        tidied = dict.fromkeys(tidy(name.strip(" '.")) for name in names)
        return [name for name in tidied if 1 < len(name) <= 80 and fold(name) not in (fold(self.topic), *self.others)]

    @cached_property
    def own_names(self) -> set[str]:
        return {fold(name) for name in (self.topic, *self.aliases)}

    @cached_property
    def acronyms(self) -> dict[str, str]:
        """From "random-access memory (RAM)" and "RAM (random-access memory)"."""
        text = self.document.text
        found: dict[str, str] = {}
        for match in ACRONYM.finditer(text):
            short, words = match[1], text[max(match.start() - 150, 0) : match.start()].split()
            if sum(map(is_capitalised, short)) < 2:
                continue
            endings = (" ".join(words[-count:]) for count in range(1, min(len(short) + 3, len(words)) + 1))
            fitting = [
                full for full in endings if abbreviates(short, full) and not re.search(r"[(),;:]|\. | such ", full)
            ]
            # The longest run of words with no more initials than the acronym has: "analog audio (AA)", not "audio".
            exact = [full for full in fitting if _count_initials(full) <= len(short.rstrip("s"))]
            if fitting:
                found.setdefault(in_singular(short), (exact or fitting[:1])[-1])
        for short, full in EXPANSION.findall(text) if " (" in text else ():
            if sum(map(is_capitalised, short)) >= 2 and abbreviates(short, full):
                found.setdefault(in_singular(short), full)
        tidied = {short: self.true_case(tidy(full), tagged_as_name=False) for short, full in found.items()}
        return {short: full if is_proper(full) else in_singular(full) for short, full in tidied.items() if full}

    @cached_property
    def site(self) -> str:
        return self.document.site

    @cached_property
    def cues(self) -> frozenset[str]:
        """Its telling words, by which two documents are seen to be about the same field."""
        return frozenset(CUE.findall(f"{self.document.title} {self.document.text}".lower())) - NO_CUES

    def likeness(self, other: "Glossary", name: str) -> float:
        """The cosine of the two documents' telling words, apart from those of the name in question."""
        own = set(CUE.findall(name.lower()))
        here, there = self.cues - own, other.cues - own
        return len(here & there) / math.sqrt(len(here) * len(there) or 1)


def is_short_for(short: str, name: str) -> bool:
    """ "Archie" and "search engine" are short for "Archie search engine", but "Java" is not for "History of Java"."""
    if fold(short) == fold(name):
        return True
    part, whole = short.lower(), name.lower()
    if whole.endswith(" " + part):
        return not (AFTER_HEAD | JOINING).intersection(whole.removesuffix(part).split())
    return whole.startswith(part + " ") and head_of(whole) in KIND_NOUNS and head_of(whole) != head_of(part)
