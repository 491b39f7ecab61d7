"""A page as plain data, on its way from a source to the proposers."""

import re
from dataclasses import dataclass
from typing import NamedTuple


class Link(NamedTuple):
    start: int
    end: int
    target: str


@dataclass(frozen=True, slots=True)
class SourcePage:
    title: str
    text: str  # the lead as clean prose; a line break ends a paragraph
    url: str = ""
    categories: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()  # offsets into `text`
    bold_names: tuple[str, ...] = ()
    wiki: str = ""  # the API address that the page can be refreshed from
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class SourceRedirect:
    title: str
    target: str


def topic_name(title: str) -> str:
    """The title without its bracketed qualifier: "Java (programming language)" gives "Java"."""
    return re.sub(r"\s\(.*\)$", "", title).strip()
