"""Reads pages from files, folders and wikis. The HTTP client is imported on demand: it is slow to load."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from relations.lib.errors import UserError
from relations.sources.local import FILE_SUFFIXES, check_path, read_path
from relations.sources.mediawiki.addresses import is_wiki_source, locate, require_contact, wiki_source
from relations.sources.options import (
    Entry,
    Report,
    SourceOptions,
    add_contact_argument,
    add_source_arguments,
    options_from,
)
from relations.values.pages import SourcePage

__all__ = [
    "FILE_SUFFIXES",
    "SAMPLE",
    "SourceOptions",
    "add_contact_argument",
    "add_source_arguments",
    "changed_pages",
    "check_source",
    "is_wiki_source",
    "options_from",
    "read_source",
    "wiki_source",
]

SAMPLE = Path(__file__).parent / "sample"


def check_source(source: str, options: SourceOptions) -> None:
    """Raises at once what it can, so that a slip in the last source does not wait for the first to be read."""
    if not source.strip():
        raise UserError("A source is empty. Give a file, a folder or wikipedia:TITLE.")
    if is_wiki_source(source):
        require_contact(locate(source, options).wiki, options)
    else:
        check_path(Path(source))


def read_source(source: str, options: SourceOptions, report: Report) -> Iterator[Entry]:
    """Streams a source's articles and redirects. A source with no article is an error."""
    check_source(source, options)
    texts: dict[str, int] = {}  # a hash of each article's text, by title
    for entry in _entries(source, options, report):
        if isinstance(entry, SourcePage):
            if len(texts) == options.max_pages:
                report(f"{source}: stopped at the limit of {len(texts):,} pages.")
                return
            if texts.setdefault(entry.title, hash(entry.text)) != hash(entry.text):
                report(f"{source}: two different pages are called {entry.title!r}. The later one is kept.")
        yield entry
    if not texts:
        among = f" in the category {' or '.join(options.categories)}" if options.categories else ""
        raise UserError(f"{source}: found no articles{among}. Redirects and disambiguation pages do not count.")


def changed_pages(
    wiki: str, revisions: Mapping[str, int | None], options: SourceOptions, report: Report
) -> Iterator[Entry]:
    """The pages that are no longer at these revisions. One that was deleted, moved or emptied comes with no text."""
    from relations.sources.mediawiki.wiki import read_changes

    return read_changes(wiki, revisions, options, report)


def _entries(source: str, options: SourceOptions, report: Report) -> Iterator[Entry]:
    if not is_wiki_source(source):
        return read_path(Path(source), options, report)
    from relations.sources.mediawiki.wiki import read_wiki

    return read_wiki(locate(source, options), options, report)
