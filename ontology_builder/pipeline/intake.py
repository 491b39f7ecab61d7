"""Takes what sources give into the workspace. All are read to the end first, so a broken one adds nothing."""

import pickle
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import IO, NamedTuple

from django.conf import settings

from ontology_builder.pipeline.progress import Progress
from relations.sources.options import Entry
from relations.sources.storing import Intake, PageStore
from relations.values.pages import Identity, Source, SourcePage, SourceRedirect


class _Place(NamedTuple):
    """Where a page waits in the spool. They sort by title, the order in which terms are resolved."""

    title: str
    identity: Identity
    offset: int
    text_hash: int


def take_in(entries: Iterable[Entry], progress: Progress) -> Intake:
    redirects: dict[tuple[str, str], SourceRedirect] = {}
    gone = []
    with tempfile.TemporaryFile(dir=settings.HOME) as file:
        spool = _Spool(file, progress)
        for entry in entries:
            if isinstance(entry, SourcePage):
                spool.add(entry)
            elif isinstance(entry, SourceRedirect):
                redirects[entry.site, entry.title] = entry
            else:
                gone.append(entry)
            progress.show("Reading", len(spool))
        places = spool.places()
        progress.commit()
        store = PageStore({place.identity for place in places})
        store.add(map(spool.load, places))
    store.empty(gone)
    store.add_redirects(redirects.values())
    return store.intake


class _Spool:
    """The pages wait in a file, since a dump's leads may not fit in memory."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        self._file, self._progress = file, progress
        self._places: dict[tuple[Identity, str], _Place] = {}

    def __len__(self) -> int:
        return len(self._places)

    def add(self, page: SourcePage) -> None:
        # Rows with one address and different titles are different pages, as a glossary's entries are.
        slot = page.identity, page.title if page.identity.source == Source.ADDRESS else ""
        if slot in self._places and self._places[slot].text_hash != hash(page.text):
            self._progress.warn(f"The page {page.title!r} comes twice, with different texts. The later one is kept.")
        self._places[slot] = _Place(page.title, page.identity, self._file.tell(), hash(page.text))
        pickle.dump(page, self._file)

    def places(self) -> list[_Place]:
        sharers = Counter(identity for identity, _ in self._places)
        return sorted(
            place._replace(identity=Identity.of(Source.ADDRESS, place.identity.key, place.title))
            if sharers[place.identity] > 1
            else place
            for place in self._places.values()
        )

    def load(self, place: _Place) -> SourcePage:
        self._file.seek(place.offset)
        return replace(pickle.load(self._file), given_identity=place.identity)
