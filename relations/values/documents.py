"""A document as plain data, on its way from a source to the proposers."""

import hashlib
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self
from urllib.parse import unquote

LONGEST_IDENTITY = 400  # characters: PostgreSQL cannot index a much longer key


class Source(StrEnum):
    """What a document's key is. The earlier in this list, the surer."""

    WIKI = "wiki"  # the wiki's site and the document's id, which outlasts a move
    ADDRESS = "address"
    FILE = "file"  # its path
    UPLOAD = "upload"  # the file's name and a digest of the text, since a browser sends no path
    TITLE = "title"  # of a table's row with no address
    UNKNOWN = "unknown"  # the title of a document stored in format 1, until it is read again
    CANDIDATES = "candidates"  # the title or the sentence that a candidate file gave


class Identity(NamedTuple):
    source: str
    key: str

    @classmethod
    def of(cls, source: Source, *parts: object) -> Self:
        # A path may hold bytes that are no text.
        key = "#".join(map(str, parts)).encode(errors="backslashreplace").decode()
        return cls(source.value, key if len(key) <= LONGEST_IDENTITY else f"{key[:300]}…{digest(key)}")


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Section(NamedTuple):
    heading: str
    text: str
    links: tuple[Link, ...] = ()  # offsets into `text`

    @property
    def key(self) -> str:
        return digest(repr((self.heading, self.text)))


class Field(NamedTuple):
    """One line of an infobox's field, or the short description."""

    box: str
    name: str
    text: str
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class SourceDocument:
    title: str
    text: str  # the lead as clean prose; a line break ends a paragraph
    url: str = ""
    categories: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()  # offsets into `text`
    bold_names: tuple[str, ...] = ()
    wiki: str = ""  # the API address that the document can be refreshed from
    revision: int | None = None
    given_identity: Identity | None = None
    formerly: Identity | None = None  # the stored document that a refresh has found this one to be
    wikidata: str = ""  # its item's id
    fields: tuple[Field, ...] = ()
    sections: tuple[Section, ...] = ()  # those after the lead; but all of a manual's, whose `text` only describes it
    whole: bool = False  # it was read with its sections, even if it has none yet
    is_manual: bool = False  # a README or the like, not an encyclopedia's article
    has_topic: bool = True
    path: str = ""  # of its file, as the user gave it

    @property
    def body(self) -> str:
        """A digest of its sections, if it has any."""
        return digest(" ".join(section.key for section in self.sections)) if self.sections else ""

    @property
    def topic_title(self) -> str:
        return self.title if self.has_topic else ""

    @property
    def identity(self) -> Identity:
        if self.given_identity:
            return self.given_identity
        return Identity.of(Source.ADDRESS, self.url) if self.url else Identity.of(Source.TITLE, self.title)

    @property
    def site(self) -> str:
        return site_of(self.url, self.title)


@dataclass(frozen=True, slots=True)
class SourceRedirect:
    title: str
    target: str
    site: str = ""


class Revision(NamedTuple):
    """What is stored of a wiki's page, for a refresh to compare."""

    identity: Identity
    title: str
    number: int | None
    whole: bool = False


class Gone(NamedTuple):
    """A stored wiki page that has lost its text, unless the same reading finds it again."""

    identity: Identity
    revision: int | None


def topic_name(title: str) -> str:
    """The title without its bracketed qualifier: "Java (programming language)" gives "Java"."""
    return re.sub(r"\s\(.*\)$", "", title).strip()


def site_of(address: str, title: str = "") -> str:
    """What the addresses of one wiki's pages share, under either scheme: "en.wikipedia.org/wiki/"."""
    return unquote(address).partition("://")[2].removesuffix(title.replace(" ", "_"))[:LONGEST_IDENTITY]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def qualifier_of(title: str) -> str:
    return title[len(topic_name(title)) :].strip(" ()") if title.endswith(")") else ""
