"""What a user may choose about reading a source. Plain data, so that a job can store it."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from relations.lib.errors import UserError
from relations.values.documents import Gone, SourceDocument, SourceRedirect

Entry = SourceDocument | SourceRedirect | Gone
Note = Callable[[str], None]  # takes a one-line note for the user: a skipped document, a wait

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
DEFAULT_DEPTH = 1
DEEPEST = 10


@dataclass(frozen=True)
class SourceOptions:
    depth: int = DEFAULT_DEPTH
    max_pages: int | None = None
    categories: Sequence[str] = ()
    wiki: str = field(default_factory=lambda: os.environ.get("ONTOLOGY_BUILDER_WIKI") or WIKIPEDIA)
    contact: str = field(default_factory=lambda: os.environ.get("ONTOLOGY_BUILDER_CONTACT", ""))
    url_prefix: str = ""
    whole: bool = False  # every section of a wiki's article, not only its lead
    uploaded: bool = False  # the files' paths mean nothing

    def __post_init__(self) -> None:
        if not 0 <= self.depth <= DEEPEST:
            raise UserError(f"The depth must be from 0 to {DEEPEST}, not {self.depth}.")
        if self.max_pages is not None and self.max_pages < 1:
            raise UserError(f"The most pages to read must be at least 1, not {self.max_pages}.")
        for name, address in (("wiki's API address", self.wiki), ("URL prefix", self.url_prefix)):
            if address and not is_web_address(address):
                raise UserError(f"The {name} must start with http:// or https://, unlike {address!r}.")


def is_web_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))
