"""Reads sources into the workspace. All are read to the end first, so a broken one adds nothing."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext

from django.conf import settings

from ontology_builder.pipeline.progress import Progress
from relations.models import Page
from relations.sources import SourceOptions, changed_pages, check_source, is_wiki_source, read_source
from relations.sources.options import Entry
from relations.sources.storing import empty_pages, store_pages, store_redirects
from relations.values.pages import SourcePage, SourceRedirect

# Wikimedia asks for few requests at once from one operator, however many workers they run.
WIKI_LOCK = "wiki"


def add_sources(sources: Sequence[str], options: SourceOptions, progress: Progress) -> str:
    def entries() -> Iterator[Entry]:
        for source in sources:
            with progress.turn_at(WIKI_LOCK) if is_wiki_source(source) else nullcontext():
                yield from read_source(source, options, progress.warn)

    for source in sources:
        check_source(source, options)
    return _add(entries(), progress)


def refresh_pages(wikis: Iterable[str], options: SourceOptions, progress: Progress) -> str:
    def entries() -> Iterator[Entry]:
        for wiki in wikis:
            revisions = dict(Page.objects.filter(wiki=wiki).values_list("title", "revision"))
            with progress.turn_at(WIKI_LOCK):
                yield from changed_pages(wiki, revisions, options, progress.warn)

    return _add(entries(), progress)


def stored_wikis() -> list[str]:
    return list(Page.objects.exclude(wiki="").order_by("wiki").values_list("wiki", flat=True).distinct())


def _add(entries: Iterable[Entry], progress: Progress) -> str:
    # The pages wait in a file, since a dump's leads may not fit in memory. Of two with one title, the last counts.
    offsets: dict[str, int] = {}
    redirects: dict[str, SourceRedirect] = {}
    with tempfile.TemporaryFile(dir=settings.HOME) as spool:
        for entry in entries:
            if isinstance(entry, SourceRedirect):
                redirects[entry.title] = entry
            else:
                offsets[entry.title] = spool.tell()
                pickle.dump(entry, spool)
            progress.show("Reading", len(offsets))

        def pages() -> Iterator[SourcePage]:
            for title in sorted(offsets):  # the order in which terms are resolved
                spool.seek(offsets[title])
                yield pickle.load(spool)

        progress.save(done=len(offsets))  # the last chance to cancel with nothing added
        counts = store_pages(pages())
    store_redirects(redirects.values())
    counts["changed"] += empty_pages(redirects.keys() - offsets.keys())
    return f"Pages: {counts['new']:,} new, {counts['changed']:,} changed, {counts['unchanged']:,} unchanged."
