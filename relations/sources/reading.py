"""Streams the documents of any mix of sources. The HTTP client is imported on demand: it is slow to load."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from relations.lib.counting import some_of
from relations.lib.errors import UserError
from relations.sources.local import LocalFiles, check_path
from relations.sources.mediawiki.addresses import is_wiki_source, locate, require_contact
from relations.sources.options import Entry, Note, SourceOptions
from relations.values.documents import Revision, SourceDocument

SAMPLE = Path(__file__).parent / "sample"


def check_source(source: str, options: SourceOptions) -> None:
    """Raises at once what it can, so that a slip in the last source does not wait for the first to be read."""
    if not source.strip():
        raise UserError("A source is empty. Give a file, a folder or wikipedia:TITLE.")
    if is_wiki_source(source):
        require_contact(locate(source, options).wiki, options)
    else:
        check_path(Path(source))


def read_sources(
    sources: Sequence[str],
    options: SourceOptions,
    report: Note,
    turn_at_wiki: Callable[[], AbstractContextManager] = nullcontext,
) -> Iterator[Entry]:
    """Their articles and redirects. It is an error if none has an article."""
    for source in sources:
        check_source(source, options)
    barren = []
    with LocalFiles([Path(source) for source in sources if not is_wiki_source(source)], options, report) as local:
        for source in sources:
            with turn_at_wiki() if is_wiki_source(source) else nullcontext():
                entries = _from_wiki(source, options, report) if is_wiki_source(source) else local.read(Path(source))
                if not (yield from _up_to_the_limit(source, entries, options, report)):
                    barren.append(source)
        yield from local.held_back_redirects()
    among = f" in the category {' or '.join(options.categories)}" if options.categories else ""
    if len(barren) == len(sources):
        raise UserError(
            f"{some_of(barren)}: found no articles{among}. Redirects and disambiguation pages do not count."
        )
    for source in barren:
        report(f"{source}: found no articles{among}.")


def changed_documents(wiki: str, stored: Iterable[Revision], options: SourceOptions, report: Note) -> Iterator[Entry]:
    """The documents that are no longer at these revisions."""
    from relations.sources.mediawiki.wiki import read_changes

    return read_changes(wiki, stored, options, report)


def _from_wiki(source: str, options: SourceOptions, report: Note) -> Iterator[Entry]:
    from relations.sources.mediawiki.wiki import read_wiki

    return read_wiki(locate(source, options), options, report)


def _up_to_the_limit(
    source: str, entries: Iterator[Entry], options: SourceOptions, report: Note
) -> Generator[Entry, None, int]:
    """Returns the number of articles."""
    articles = 0
    for entry in entries:
        if isinstance(entry, SourceDocument):
            if articles == options.max_pages:
                report(f"{source}: stopped at the limit of {articles:,} pages.")
                break
            articles += 1
        yield entry
    return articles
