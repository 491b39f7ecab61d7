"""Which stored document, if any, a document that has just been read is a version of. When in doubt, both stay."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz.distance import Indel

from relations.values.documents import Identity, Source, SourceDocument, site_of

LEAST_LIKENESS = 2 / 3  # of two texts' words, for one to pass for an edit of the other
SENTENCE_END = re.compile(r"(?<=\w{3}[.!?])\s|\n")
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
    excluded: bool = False
    wikidata: str = ""
    fields: Sequence[list] = ()
    whole: bool = False
    is_manual: bool = False
    has_topic: bool = True
    path: str = ""
    body: str = ""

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
    renamed = known if known and _are_alike(document.text, known.text) else None
    return next((stored for is_same in CLUES for stored in namesakes if is_same(document, stored)), renamed)


def identity_after(document: SourceDocument, stored: Stored, taken: Container[Identity]) -> Identity:
    """The surer of the two, if it is free."""
    order = list(Source).index
    # An excluded page keeps its own, or its file would come back as a new page that nothing excludes.
    if document.identity in taken or (stored.excluded and stored.source == Source.FILE):
        return stored.identity
    if stored.source == document.identity.source == Source.ADDRESS:
        return stored.identity
    return min(document.identity, stored.identity, key=lambda each: order(Source(each.source)))


def _has_same_address(document: SourceDocument, stored: Stored) -> bool:
    # Under another id it has taken the title of a document that was moved, unless that one is known to be gone.
    is_successor = stored.source == document.identity.source == Source.WIKI and bool(stored.text)
    # A prefix gives every file of one title the same address.
    is_other_file = stored.source == document.identity.source == Source.FILE and not _is_edit(document, stored)
    return bool(document.url) and _plain(document.url) == _plain(stored.url) and not (is_successor or is_other_file)


def _is_copy(document: SourceDocument, stored: Stored) -> bool:
    """As after moving a folder, or giving a file its addresses."""
    has_other_body = document.body and stored.body and document.body != stored.body
    return (
        document.text == stored.text
        and not has_other_body
        and not (document.url and stored.url)
        and stored.revision is None
    )


def _is_edited_upload(document: SourceDocument, stored: Stored) -> bool:
    return stored.source == document.identity.source == Source.UPLOAD and _is_edit(document, stored)


def _has_gained_an_address(document: SourceDocument, stored: Stored) -> bool:
    is_row = stored.source == Source.TITLE and document.identity.source == Source.ADDRESS
    return is_row and not stored.url and _is_edit(document, stored)


def _may_repeat_an_excluded(document: SourceDocument, stored: Stored) -> bool:
    """Here a doubt goes the other way, since to keep both would publish it."""
    is_nameless = stored.source in (Source.UPLOAD, Source.TITLE, Source.UNKNOWN) and not document.url
    return stored.excluded and stored.revision is None and (is_nameless or _is_edit(document, stored))


def _was_known_by_title(document: SourceDocument, stored: Stored) -> bool:
    """Format 1 gave a row or a wikitext file with no address that of its title on Wikipedia."""
    if stored.source != Source.UNKNOWN or stored.revision is not None:
        return False
    if document.url or site_of(stored.url, stored.title) not in ("", WIKIPEDIA_SITE):
        return False
    return (document.identity.source == Source.TITLE and bool(stored.url)) or _is_edit(document, stored)


def _awaits_its_text(document: SourceDocument, stored: Stored) -> bool:
    return stored.source == Source.CANDIDATES


def _plain(address: str) -> str:
    return unquote(address).partition("://")[2]


def _is_edit(document: SourceDocument, stored: Stored) -> bool:
    """However much is added to a document, its first sentence tends to stay."""
    opening, other = (SENTENCE_END.split(text, maxsplit=1)[0] for text in (document.text, stored.text))
    return opening == other or _are_alike(document.text, stored.text)


def _are_alike(text: str, other: str) -> bool:
    return Indel.normalized_similarity(text.split(), other.split()) >= LEAST_LIKENESS


CLUES = (
    _has_same_address,
    _is_copy,
    _is_edited_upload,
    _has_gained_an_address,
    _was_known_by_title,
    _awaits_its_text,
    _may_repeat_an_excluded,
)
