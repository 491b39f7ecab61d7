"""Scores a tagger alone, by the shared scorer."""

from collections.abc import Iterator, Sequence
from types import ModuleType

from relations.proposers.tagger import Reading
from relations.values.documents import topic_name
from training.gold import LabelledPage


def figures(pages: Sequence[LabelledPage], readings: Sequence[Reading], scorer: ModuleType) -> dict[str, float]:
    """Pages go by their numbers, since the sections of one share a title."""
    rows = [row for number, pair in enumerate(zip(pages, readings, strict=True)) for row in _rows(number, *pair)]
    report = scorer.report(rows, {f"#{number}": page["triples"] for number, page in enumerate(pages)})
    return {**report["ranking"], "recall": report["kept"]["recall"], "precision": report["kept"]["precision"]}


def _rows(number: int, page: LabelledPage, reading: Reading) -> Iterator[dict[str, str | float]]:
    for fact in reading.facts:
        ends = (fact.subject, fact.object)
        subject, object = (page["text"][slice(*span)] if span else topic_name(page["title"]) for span in ends)
        yield {
            "page": f"#{number}",
            "subject": subject,
            "relation": fact.relation,
            "object": object,
            "score": fact.probability * fact.subject_fit * fact.object_fit,
        }
