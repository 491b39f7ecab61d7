"""Facts from text, with no workspace."""

import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

from classifiers.scoring.recipe import Recipe
from classifiers.scoring.starter import PARSER
from ontology_builder.environment import processes
from ontology_builder.pipeline.pool import PASSAGES_WORTH_A_PROCESS, Batch, Outcome, Pool
from relations.language.parsers.spacy_model import SETTING
from relations.lib.errors import UserError
from relations.sources.cleaning import clean_text, unwrapped
from relations.sources.limits import UnreadableDocument, within_limits
from relations.sources.plain import in_sections
from relations.values.documents import SourceDocument
from relations.values.findings import DEFAULT_FLOOR, Work

LIKELIER_THAN_NOT = 0.5


@dataclass(frozen=True)
class Fact:
    subject: str
    relation: str
    object: str
    score: float  # the probability that the sentence states it
    sentence: str


def extract(text: str, title: str = "", *, min_score: float = LIKELIER_THAN_NOT) -> list[Fact]:
    """The facts that the text states, each once, the surest first. `title` names what the text is about."""
    return extract_many([(text, title)], min_score=min_score)[0]


def extract_many(texts: Iterable[str | tuple[str, str]], *, min_score: float = LIKELIER_THAN_NOT) -> list[list[Fact]]:
    """`extract` for each text, or each pair of a text and its title, on all cores."""
    if isinstance(texts, str):
        raise TypeError("extract_many takes several texts. For one, call extract.")
    if not DEFAULT_FLOOR <= min_score <= 1:
        raise UserError(f"min_score must be from {DEFAULT_FLOOR} to 1, not {min_score}.")
    documents = {at: _document(at, *((each, "") if isinstance(each, str) else each)) for at, each in enumerate(texts)}
    batch = Batch(
        Recipe(PARSER, os.environ.get(SETTING, ""), DEFAULT_FLOOR), {at: Work(it) for at, it in documents.items()}
    )
    passages = sum(1 + len(each.sections) for each in documents.values())
    with closing(Pool()) as pool:
        if (size := min(processes(), len(documents), passages // PASSAGES_WORTH_A_PROCESS + 1)) > 1:
            pool.grow(size, batch.recipe)
        done = (
            pair for part, outcomes in pool.map(batch.parts()) for pair in zip(part.documents, outcomes, strict=True)
        )
        facts = {at: _facts(at, outcome, min_score) for at, outcome in done}
    return [facts[at] for at in documents]


def _document(number: int, text: str, title: str) -> SourceDocument:
    if not isinstance(text, str) or not isinstance(title, str):
        raise TypeError(f"A text and its title are str, not {type(text).__name__} and {type(title).__name__}.")
    try:
        return within_limits(in_sections(SourceDocument(clean_text(title).replace("\n", " "), unwrapped(text))))
    except UnreadableDocument as cause:
        raise UserError(f"Cannot read text {number}: {cause}.") from None


def _facts(number: int, outcome: Outcome, min_score: float) -> list[Fact]:
    """What a sentence denies, only supposes or leaves unclear is no fact, whatever its score."""
    if isinstance(outcome, str):
        raise UserError(f"Cannot read text {number}: {outcome}")
    best: dict[tuple[str, str, str], Fact] = {}
    for found in sorted(outcome.findings, key=lambda it: -it.score):
        if found.score >= min_score and not found.doubt and found.subject.text and found.object.text:
            claim = found.subject.text, found.relation, found.object.text
            best.setdefault(claim, Fact(*claim, found.score, found.sentence))
    return list(best.values())
