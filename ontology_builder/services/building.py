"""Adding documents and candidates, and extracting what is pending."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import Count

from ontology_builder.pipeline.extracting import extract_pending
from ontology_builder.pipeline.intake import take_in
from ontology_builder.pipeline.progress import Cancelled, Progress
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.lib.tables import Row
from relations.models import Document, Status, Triple
from relations.proposers.candidate_files import read_claims, store_claims
from relations.sources.options import Entry, SourceOptions
from relations.sources.reading import changed_documents, read_sources
from relations.sources.storing import Intake
from relations.terms.denials import store_denials
from relations.terms.ranking import best_first
from relations.values.documents import Identity, Revision
from relations.values.findings import Words
from review.decisions.wording import wordings

# Wikimedia asks for few requests at once from one operator, however many workers they run.
WIKI_LOCK = "wiki"


@dataclass(frozen=True)
class Extraction:
    by_status: dict[str, int]  # of all the candidates

    def __str__(self) -> str:
        counts = (f"{count:,} {each.label.lower()}" for each in Status if (count := self.by_status.get(each)))
        return f"Triples in all: {', '.join(counts) or 'none'}."


@dataclass(frozen=True)
class Candidates:
    read: int
    new: int
    denied: int


def add_sources(sources: Sequence[str], options: SourceOptions, progress: Progress) -> Intake:
    return take_in(read_sources(sources, options, progress.warn, partial(progress.turn_at, WIKI_LOCK)), progress)


def refresh_documents(wikis: Iterable[str], options: SourceOptions, progress: Progress) -> Intake:
    def entries() -> Iterator[Entry]:
        for wiki in wikis:
            rows = Document.objects.filter(wiki=wiki).order_by("pk")
            fields = rows.values_list("source", "key", "title", "revision", "whole")
            stored = [Revision(Identity(*row[:2]), *row[2:]) for row in fields]
            with progress.turn_at(WIKI_LOCK):
                yield from changed_documents(wiki, stored, options, progress.warn)

    return take_in(entries(), progress)


def stored_wikis() -> list[str]:
    return list(Document.objects.exclude(wiki="").order_by("wiki").values_list("wiki", flat=True).distinct())


def add_candidates(rows: Iterable[tuple[str, Row]], system: str) -> Candidates:
    claims, denied = read_claims(rows, system)
    read = sum(map(len, claims.values())) + sum(denied.values())
    return Candidates(read, store_claims(claims) + store_denials(system, denied), sum(denied.values()))


def add_opinions(verdicts: Sequence[tuple[int, str]], system: str) -> Candidates:
    """On stored triples. Each is kept in its best evidence's words, as a candidate file would give it."""
    shown, rows = wordings([pk for pk, _ in verdicts]), []
    evidence = best_first(list(shown))
    for pk, verdict in verdicts:
        if not evidence[pk]:
            raise UserError(f"Triple {pk} does not exist, or has no evidence.")
        best = evidence[pk][0]
        claim = Words(best.document__title or "", best.subject_text, shown[pk]["relation"], best.object_text)
        rows.append((f"Triple {pk}", {**claim._asdict(), "sentence": "", "score": "", "verdict": verdict}))
    return add_candidates(rows, system)


def extract(progress: Progress) -> Extraction:
    try:
        extract_pending(progress)
        progress.commit()
    except Cancelled:
        settle()  # so that what was extracted can be reviewed
        raise
    progress.show("Resolving terms")
    settle()
    return Extraction(dict(Triple.objects.filter(withdrawn="").values_list("status").annotate(Count("pk"))))
