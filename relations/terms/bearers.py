"""Who bears a name, by what documents state: a maker and its product may share one, and one thing may have two."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from relations.core.concepts import Core
from relations.core.recognising import recogniser_of
from relations.language.glossary import Glossary, first_sentence
from relations.language.spelling import COMPANY_FORM, fold, is_ordinary, is_proper, plain_key, tidy
from relations.models import Meaning
from relations.terms.senses import Entry, Sense, Use
from relations.values.documents import qualifier_of

Source = Meaning.Source
CORPORATION = re.compile(r"^(\S+) Corporation$")  # a longer name needs the word: "Digital Equipment Corporation"
PERSON = re.compile(r"(?P<first>[A-Z][a-z]+) (?P<initials>(?:[A-Z]\. ?){0,2})(?P<surname>[A-Z][a-z]{2,})")
CODED = re.compile(r"[A-Z][A-Za-z]+ ((?=\w{3})[A-Z]+[0-9]\w*)")
WITNESSES = 2  # documents, where no page or "Inc." says that a name is a product's or a maker's


class Said(NamedTuple):
    """A likely statement."""

    subject: str
    subject_is_topic: bool
    relation: str
    object: str
    object_is_topic: bool


def classes_of_topic(statements: list[Said]) -> list[str]:
    return [each.object for each in statements if each.subject_is_topic and each.relation == "isa"]


def company_in(text: str) -> str:
    """The name in "MongoDB Inc." or "Oracle Corporation". Empty if there is no such word."""
    if corporation := CORPORATION.match(name := tidy(text)):
        return corporation[1]
    return name if COMPANY_FORM.search(text) else ""


def code_in(name: str) -> str:
    """The model code in "IBM DB2" or "Zilog Z80", which needs no maker's name. Empty if there is none."""
    return coded[1] if (coded := CODED.fullmatch(name)) else ""


def maker_kind(wording: str, core: Core) -> str:
    """ "Organization" for a "software company". Empty for what is no person or organization."""
    above = core.closure(recogniser_of(core).classes_of(wording))
    return min((label for label in above if core.makers.intersection(core.concepts[label].parents)), default="")


def clues_in(statements: list[Said], glossary: Glossary, topic: Sense, core: Core) -> Iterator[Entry]:
    if name := company_in(glossary.document.title):
        yield Entry(name, Source.MAKER, topic)
    for said in statements:
        is_topic = said.subject_is_topic and fold(tidy(said.subject)) in glossary.own_names
        if name := company_in(said.subject):
            yield Entry(name, Source.MAKER, Sense(_maker_key(name), " ".join(said.subject.split())))
        elif said.relation == "isa" and is_proper(name := tidy(said.subject)):
            yield from _by_its_kind(name, said.object, topic if is_topic else None, core)
        if said.relation == "produces":
            yield from _by_its_maker(said)
    yield from _short_name(statements, glossary, topic)


def _maker_key(name: str) -> str:
    return f"{fold(name)}|maker"


def _by_its_kind(name: str, wording: str, topic: Sense | None, core: Core) -> Iterator[Entry]:
    if kind := maker_kind(wording, core):
        yield Entry(name, Source.MAKER, topic or Sense(_maker_key(name), f"{name} ({kind})"))
    elif (classes := recogniser_of(core).classes_of(wording)) and core.makers.isdisjoint(classes):
        yield Entry(name, Source.PRODUCT, topic or Sense(plain_key(name), name))


def _by_its_maker(said: Said) -> Iterator[Entry]:
    maker, product = company_in(said.subject) or tidy(said.subject), tidy(said.object)
    if " " not in maker and is_proper(maker) and is_proper(product) and not product.startswith(maker):
        yield Entry(f"{maker} {product}", Source.MADE, Sense(plain_key(product), product))
    if (person := PERSON.fullmatch(maker)) and (person["initials"] or not is_ordinary(person["surname"])):
        initials = "".join(f"{letter}." for letter in person["first"] + person["initials"] if letter.isupper())
        for short in person["surname"], f"{initials} {person['surname']}":
            yield Entry(short, Source.SURNAME, Sense(plain_key(maker), maker))


def _short_name(statements: list[Said], glossary: Glossary, topic: Sense) -> Iterator[Entry]:
    """ "Windows" on the page of Microsoft Windows. Atari BASIC's definition shows that "BASIC" is something else."""
    first, _, short = glossary.topic.partition(" ")
    if code_in(glossary.topic):
        yield Entry(short, Source.SHORT, topic)
    if not (glossary.opening and short[:1].isupper() and len(short) > 3):
        return
    text = glossary.document.text
    is_made = any(each.object_is_topic and (each.subject, each.relation) == (first, "produces") for each in statements)
    is_called_so = any(each.subject_is_topic and each.subject == short for each in statements)
    if short in first_sentence(text)[len(glossary.opening) :]:
        yield Entry(short, Source.SHORT, Sense(plain_key(short), short))
    elif (is_made or is_called_so) and re.search(rf"(?:\b[a-z]+,?|\bThe|\.)\s{re.escape(short)}\b(?! [A-Z])", text):
        yield Entry(short, Source.SHORT, topic)


def maker_meant(use: Use, clues: list[Entry]) -> Sense | None:
    """The person or organization, where a product has the same name or the maker's page a longer one."""
    makers = [clue.sense for clue in clues if clue.source == Source.MAKER]
    products = [clue.sense for clue in clues if clue.source == Source.PRODUCT]
    is_shared = any(sense.title for sense in products) or len(products) >= WITNESSES
    is_making = use.relation == "produces" and not use.is_object
    if not makers or not (is_making or use.calls_it_a_maker or company_in(use.text)):
        return None
    pages = {sense for sense in makers if sense.title}
    if pages or not is_shared:
        return pages.pop() if len(pages) == 1 else None
    named = [sense for sense in makers if not qualifier_of(sense.name)]
    return min(named or makers) if named or len(makers) >= WITNESSES else None
