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
from relations.sources.storing import DocumentStore, Intake
from relations.values.documents import Identity, Source, SourceDocument, SourceRedirect


class _Place(NamedTuple):
    """Where a document waits in the spool. They sort by title, the order in which terms are resolved."""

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
            if isinstance(entry, SourceDocument):
                spool.add(entry)
            elif isinstance(entry, SourceRedirect):
                redirects[entry.site, entry.title] = entry
            else:
                gone.append(entry)
            progress.show("Reading", len(spool))
        places = spool.places()
        progress.commit()
        store = DocumentStore({place.identity for place in places})
        store.add(map(spool.load, places))
    store.empty(gone)
    store.add_redirects(redirects.values())
    return store.intake


class _Spool:
    """The documents wait in a file, since a dump's leads may not fit in memory."""

    def __init__(self, file: IO[bytes], progress: Progress) -> None:
        self._file, self._progress = file, progress
        self._places: dict[tuple[Identity, str], _Place] = {}

    def __len__(self) -> int:
        return len(self._places)

    def add(self, document: SourceDocument) -> None:
        # Rows with one address and different titles are different documents, as a glossary's entries are.
        slot = document.identity, document.title if document.identity.source == Source.ADDRESS else ""
        if slot in self._places and self._places[slot].text_hash != hash((document.text, document.sections)):
            self._progress.warn(
                f"The page {document.title!r} comes twice, with different texts. The later one is kept."
            )
        self._places[slot] = _Place(
            document.title, document.identity, self._file.tell(), hash((document.text, document.sections))
        )
        pickle.dump(document, self._file)

    def places(self) -> list[_Place]:
        sharers = Counter(identity for identity, _ in self._places)
        return sorted(
            place._replace(identity=Identity.of(Source.ADDRESS, place.identity.key, place.title))
            if sharers[place.identity] > 1
            else place
            for place in self._places.values()
        )

    def load(self, place: _Place) -> SourceDocument:
        self._file.seek(place.offset)
        return replace(pickle.load(self._file), given_identity=place.identity)
