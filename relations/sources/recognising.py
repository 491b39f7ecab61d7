"""Which stored document, if any, a document that has just been read is a version of. When in doubt, both stay."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz.distance import Indel

from relations.values.documents import Identity, Source, SourceDocument, site_of

LEAST_LIKENESS = 2 / 3  # of two texts' words, for one to pass for an edit of the other
WIKIPEDIA_SITE = "en.wikipedia.org/wiki/"


class Stored(NamedTuple):
    pk: int
    source: str
    key: str
    title: str
    text: str
    links: list[list]
    bold_names: list[str]
    url: str
    wiki: str
    revision: int | None

    @property
    def identity(self) -> Identity:
        return Identity(self.source, self.key)


def earlier_version(
    document: SourceDocument, by_identity: Mapping[Identity, Stored], namesakes: Sequence[Stored]
) -> Stored | None:
    """`namesakes` have the document's title, and are no version of another document in the same reading."""
    known = by_identity.get(document.identity)
    # Rows may share an address, so there the title has a say.
    if known and (known.source != Source.ADDRESS or known.title == document.title):
        return known
    if document.formerly and document.formerly in by_identity:
        return by_identity[document.formerly]
    return next((stored for is_same in CLUES for stored in namesakes if is_same(document, stored)), known)


def identity_after(document: SourceDocument, stored: Stored, taken: Container[Identity]) -> Identity:
    """The surer of the two, if it is free."""
    order = list(Source).index
    if document.identity in taken or stored.source == document.identity.source == Source.ADDRESS:
        return stored.identity
    return min(document.identity, stored.identity, key=lambda each: order(Source(each.source)))


def _has_same_address(document: SourceDocument, stored: Stored) -> bool:
    # Under another id it has taken the title of a document that was moved, unless that one is known to be gone.
    is_successor = stored.source == document.identity.source == Source.WIKI and bool(stored.text)
    return bool(document.url) and _plain(document.url) == _plain(stored.url) and not is_successor


def _is_copy(document: SourceDocument, stored: Stored) -> bool:
    """As after moving a folder, or giving a file its addresses."""
    return document.text == stored.text and not (document.url and stored.url) and stored.revision is None


def _is_edited_upload(document: SourceDocument, stored: Stored) -> bool:
    return stored.source == document.identity.source == Source.UPLOAD and _are_alike(document.text, stored.text)


def _was_known_by_title(document: SourceDocument, stored: Stored) -> bool:
    """Format 1 gave a row or a wikitext file with no address that of its title on Wikipedia."""
    if stored.source != Source.UNKNOWN or stored.revision is not None:
        return False
    if document.url or site_of(stored.url, stored.title) not in ("", WIKIPEDIA_SITE):
        return False
    return (document.identity.source == Source.TITLE and bool(stored.url)) or _are_alike(document.text, stored.text)


def _awaits_its_text(document: SourceDocument, stored: Stored) -> bool:
    return stored.source == Source.CANDIDATES


def _plain(address: str) -> str:
    return unquote(address).partition("://")[2]


def _are_alike(text: str, other: str) -> bool:
    return Indel.normalized_similarity(text.split(), other.split()) >= LEAST_LIKENESS


CLUES = (_has_same_address, _is_copy, _is_edited_upload, _was_known_by_title, _awaits_its_text)
