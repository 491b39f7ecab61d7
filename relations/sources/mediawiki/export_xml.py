"""Streams the pages of a MediaWiki XML export or dump, as they stand in the file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from relations.lib.errors import UserError
from relations.lib.files import MEGABYTE, read_chunks
from relations.sources.limits import DEEPEST_NESTING, LARGEST_DOCUMENT
from relations.sources.mediawiki.titles import ARTICLE, CATEGORY
from relations.sources.options import is_web_address

LONGEST_TAG = 2 * MEGABYTE
WANTED = {
    ("siteinfo", "base"),
    ("namespaces", "namespace"),
    *(("page", name) for name in ("title", "ns", "id")),
    *(("revision", name) for name in ("id", "timestamp", "model", "text")),
}


@dataclass(slots=True)
class ExportedPage:
    line: int
    url_prefix: str
    id: int | None = None
    title: str = ""
    namespace: int | None = None
    redirect: str = ""
    # Of its latest revision: id, timestamp, model and text, or `fault` in place of the text.
    revision: dict[str, str] = field(default_factory=dict)

    @property
    def wikitext(self) -> str:
        return self.revision.get("text", "")

    @property
    def revision_id(self) -> int | None:
        return _number(self.revision.get("id", ""))


def exported_pages(path: Path) -> Iterator[ExportedPage]:
    reader = _Reader(path)
    for chunk in read_chunks(path):
        yield from reader.feed(chunk)
    yield from reader.feed(b"")


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"\s*-?\d{1,18}\s*", text) else None


class _Reader:
    """Expat's own events, since no tree may grow with the file and messages need line numbers."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.buffer_size = 1 << 16
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._characters
        self.open: list[str] = []
        self.text: list[str] | None = None
        self.text_length = self.bytes_fed = 0
        self.url_prefix = ""
        self.namespaces = {"Category": CATEGORY}
        self.namespace_key = ""
        self.page = ExportedPage(0, "")
        self.revision: dict[str, str] = {}
        self.finished: list[ExportedPage] = []

    def feed(self, chunk: bytes) -> Iterator[ExportedPage]:
        """An empty chunk ends the file."""
        try:
            self.parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML ({expat.ErrorString(error.code)})"
            raise self._error("the file is truncated" if self.open and not chunk else cause) from None
        except (LookupError, ValueError) as error:
            raise self._error(f"its encoding cannot be read ({error}). Save it as UTF-8") from None
        self.bytes_fed += len(chunk)
        # Expat holds an unfinished tag in memory, and scans it again with every chunk.
        if chunk and (self.bytes_fed - self.parser.CurrentByteIndex) % (1 << 32) > LONGEST_TAG:
            raise self._error(f"a tag or comment is over the limit of {LONGEST_TAG // MEGABYTE} MB")
        yield from self.finished
        self.finished = []

    def _error(self, cause: str) -> UserError:
        return UserError(f"{self.path}, line {self.parser.CurrentLineNumber}: {cause}.")

    def _refuse_doctype(self, name: str, *_: object) -> None:
        raise self._error(f"this is not a MediaWiki export: it has a DOCTYPE ({name[:40]}), where entities can hide")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if not self.open and name != "mediawiki":
            raise self._error(f"this is not a MediaWiki export: it starts with <{name[:40]}>, not <mediawiki>")
        if len(self.open) >= DEEPEST_NESTING:
            raise self._error(f"elements are nested past the limit of {DEEPEST_NESTING} levels")
        self.text, self.text_length = [] if self.open and (self.open[-1], name) in WANTED else None, 0
        self.open.append(name)
        if name == "page":
            self.page = ExportedPage(self.parser.CurrentLineNumber, self.url_prefix)
        elif name == "revision":
            self.revision = {}
        elif name == "redirect":
            self.page.redirect = attributes.get("title", "")
        elif name == "namespace":
            self.namespace_key = attributes.get("key", "")
        elif name == "text" and "deleted" in attributes:
            self.revision["fault"] = "its text is marked as deleted"

    def _characters(self, text: str) -> None:
        if self.text is None:
            return
        self.text.append(text)
        self.text_length += len(text)
        if self.text_length > LARGEST_DOCUMENT:
            self.text = None
            self.revision["fault"] = f"it is over the limit of {LARGEST_DOCUMENT // MEGABYTE} MB"

    def _end(self, name: str) -> None:
        self.open.pop()
        if self.text is not None:
            self._keep(name, "".join(self.text))
            self.text = None
        elif name == "revision" and self.revision.get("timestamp", "") >= self.page.revision.get("timestamp", ""):
            self.page.revision = self.revision
        elif name == "page":
            if self.page.namespace is None:  # exports before schema 0.6 have no <ns>
                prefix, colon, _ = self.page.title.partition(":")
                self.page.namespace = self.namespaces.get(prefix, ARTICLE) if colon else ARTICLE
            self.finished.append(self.page)

    def _keep(self, name: str, text: str) -> None:
        if name == "base" and is_web_address(text):
            # The main page's address, in which the title follows the last "/" or "=".
            self.url_prefix = text[: max(text.rfind("/"), text.rfind("=")) + 1]
        elif name == "namespace":
            self.namespaces[text] = _number(self.namespace_key) or ARTICLE
        elif name == "title":
            self.page.title = text.strip()
        elif name == "id" and self.open[-1] == "page":
            self.page.id = _number(text)
        elif name == "ns":
            self.page.namespace = _number(text)
        else:
            self.revision[name] = text
