"""Which stored page, if any, a page that has just been read is a version of. When in doubt, both stay."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz.distance import Indel

from relations.values.pages import Identity, Source, SourcePage, site_of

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
    page: SourcePage, by_identity: Mapping[Identity, Stored], namesakes: Sequence[Stored]
) -> Stored | None:
    """`namesakes` have the page's title, and are no version of another page in the same reading."""
    known = by_identity.get(page.identity)
    # Rows may share an address, so there the title has a say.
    if known and (known.source != Source.ADDRESS or known.title == page.title):
        return known
    if page.formerly and page.formerly in by_identity:
        return by_identity[page.formerly]
    return next((stored for is_same in CLUES for stored in namesakes if is_same(page, stored)), known)


def identity_after(page: SourcePage, stored: Stored) -> Identity:
    """The surer of the two."""
    order = list(Source).index
    if stored.source == page.identity.source == Source.ADDRESS:
        return stored.identity
    return min(page.identity, stored.identity, key=lambda each: order(Source(each.source)))


def _has_same_address(page: SourcePage, stored: Stored) -> bool:
    # Under another id it has taken the title of a page that was moved, unless that one is known to be gone.
    is_successor = stored.source == page.identity.source == Source.WIKI and bool(stored.text)
    return bool(page.url) and _plain(page.url) == _plain(stored.url) and not is_successor


def _is_copy(page: SourcePage, stored: Stored) -> bool:
    """As after moving a folder, or giving a file its addresses."""
    return page.text == stored.text and not (page.url and stored.url) and stored.revision is None


def _is_edited_upload(page: SourcePage, stored: Stored) -> bool:
    return stored.source == page.identity.source == Source.UPLOAD and _are_alike(page.text, stored.text)


def _was_known_by_title(page: SourcePage, stored: Stored) -> bool:
    """Format 1 gave a row or a wikitext file with no address that of its title on Wikipedia."""
    if stored.source != Source.UNKNOWN or stored.revision is not None:
        return False
    if page.url or site_of(stored.url, stored.title) not in ("", WIKIPEDIA_SITE):
        return False
    return (page.identity.source == Source.TITLE and bool(stored.url)) or _are_alike(page.text, stored.text)


def _awaits_its_text(page: SourcePage, stored: Stored) -> bool:
    return stored.source == Source.CANDIDATES


def _plain(address: str) -> str:
    return unquote(address).partition("://")[2]


def _are_alike(text: str, other: str) -> bool:
    return Indel.normalized_similarity(text.split(), other.split()) >= LEAST_LIKENESS


CLUES = (_has_same_address, _is_copy, _is_edited_upload, _was_known_by_title, _awaits_its_text)
