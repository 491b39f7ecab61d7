"""Labelled candidates, with their features."""

from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any

from classifiers.scoring.features import Features, document_features
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.voting import RESTATEMENT
from relations.language.parsed import ParsedText
from relations.proposers.candidates import Candidate, propose
from relations.proposers.doubts import doubt_about
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import builtin_patterns
from relations.proposers.tagger import Reading
from training.gold import LabelledPage


@dataclass
class Example:
    page: str
    sentence: int
    subject: str
    relation: str
    object: str
    proposers: tuple[str, ...]
    resolved: bool  # a term was reached through a pronoun or the like
    doubt: str
    label: int | None = None  # None where the gold calls it debatable
    hits: list[tuple[str, int]] = field(default_factory=list)  # the gold triples that it states
    features: Features = field(default_factory=dict)

    @property
    def teaches(self) -> bool:
        """The gold labels pages, so a claim's weaker sentence would pass for right on the strength of its best."""
        return self.label is not None and not self.features.get("voting", {}).get(RESTATEMENT)


@dataclass
class ProposedPage:
    parsed: ParsedText
    labelled: LabelledPage
    reading: Reading | None
    candidates: list[Candidate]
    examples: list[Example]

    def described(self, knowledge: Knowledge) -> list[Example]:
        rows = document_features(self.parsed, self.candidates, self.reading, knowledge)
        for example, features in zip(self.examples, rows, strict=True):
            example.features = features
        return self.examples


def label_page(parsed: ParsedText, page: LabelledPage, reading: Reading | None, scorer: ModuleType) -> ProposedPage:
    candidates = propose(parsed, _matcher(), reading)
    examples = [_example(parsed, candidate) for candidate in candidates]
    rows: list[dict[str, Any]] = [vars(example) for example in examples]
    scorer.label(rows, {page["title"]: page["triples"]})
    return ProposedPage(parsed, page, reading, candidates, examples)


@cache
def _matcher() -> Matcher:
    return Matcher(builtin_patterns())


def _example(parsed: ParsedText, candidate: Candidate) -> Example:
    return Example(
        page=parsed.document.title,
        sentence=parsed.number_at(candidate.tree.start),
        subject=candidate.subject.text,
        relation=candidate.relation,
        object=candidate.object.text,
        proposers=candidate.proposers,
        resolved=any(end.route != "named" for _, end in candidate.ends()),
        doubt=doubt_about(parsed, candidate),
    )
