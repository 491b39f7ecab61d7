"""Scores a tagger alone, by the shared scorer."""

from collections.abc import Iterator
from types import ModuleType

from relations.proposers.tagger import Tagger
from training.gold import LabelledPage

Row = dict[str, str | float]


def tagged_rows(tagger: Tagger, pages: list[LabelledPage]) -> Iterator[Row]:
    for page in pages:
        for fact in tagger.read(page["title"], page["text"]).facts:
            subject, object = (page["text"][slice(*s)] if s else page["title"] for s in (fact.subject, fact.object))
            yield {
                "page": page["title"],
                "subject": subject,
                "relation": fact.relation,
                "object": object,
                "score": fact.probability * fact.subject_fit * fact.object_fit,
            }


def figures(rows: list[Row], pages: list[LabelledPage], scorer: ModuleType) -> dict[str, float]:
    report = scorer.report(rows, {page["title"]: page["triples"] for page in pages})
    return {**report["ranking"], "recall": report["kept"]["recall"], "precision": report["kept"]["precision"]}
