"""What a user may choose about reading a source. Plain data, so that a job can store it."""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields

from relations.lib.errors import UserError
from relations.values.pages import SourcePage, SourceRedirect

Entry = SourcePage | SourceRedirect
Report = Callable[[str], None]  # takes a one-line note for the user: a skipped page, a wait

WIKIPEDIA = "https://en.wikipedia.org/w/api.php"
WIKIPEDIA_PAGES = "https://en.wikipedia.org/wiki/"
DEFAULT_DEPTH = 1
DEEPEST = 10


@dataclass(frozen=True)
class SourceOptions:
    depth: int = DEFAULT_DEPTH
    max_pages: int | None = None
    categories: Sequence[str] = ()
    wiki: str = field(default_factory=lambda: os.environ.get("ONTOLOGY_BUILDER_WIKI") or WIKIPEDIA)
    contact: str = field(default_factory=lambda: os.environ.get("ONTOLOGY_BUILDER_CONTACT", ""))
    url_prefix: str = WIKIPEDIA_PAGES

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


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading sources")
    group.add_argument(
        "--depth", type=int, metavar="N", help=f"levels of subcategories to follow (default: {DEFAULT_DEPTH})"
    )
    group.add_argument("--max-pages", type=int, metavar="N", help="the most articles to take from each source")
    group.add_argument(
        "--category",
        dest="categories",
        action="append",
        metavar="NAME",
        help="from files and dumps, take only the pages of this category (may be repeated)",
    )
    group.add_argument(
        "--wiki", metavar="API", help="the api.php that `wikipedia:` means (default: ONTOLOGY_BUILDER_WIKI, or English)"
    )
    add_contact_argument(group)
    group.add_argument(
        "--url-prefix",
        metavar="URL",
        help="where pages with no address of their own are (default: English Wikipedia; '' for nowhere)",
    )


def add_contact_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--contact",
        metavar="EMAIL",
        help="your email or web address, which Wikipedia requires (default: ONTOLOGY_BUILDER_CONTACT)",
    )


def options_from(arguments: argparse.Namespace) -> SourceOptions:
    given = {each.name: getattr(arguments, each.name, None) for each in fields(SourceOptions)}
    return SourceOptions(**{name: value for name, value in given.items() if value is not None})
