"""From pages to scored findings. A page's findings depend on nothing but the page, its claims and the recipe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from classifiers.scoring import starter
from classifiers.scoring.features import document_features
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.relatedness import best_match
from classifiers.scoring.maxent import MaxEnt
from classifiers.scoring.recipe import Recipe
from relations.language.parsed import ParsedText
from relations.language.parsers import load_parser
from relations.proposers.candidates import Candidate, from_claim, mention_of, occurrences, propose
from relations.proposers.doubts import doubt_about
from relations.proposers.patterns.matching import Matcher
from relations.proposers.tagger import Reading, Tagger
from relations.values.documents import SourceDocument
from relations.values.findings import Finding, OutsideClaim
from relations.values.vocabulary import OUTSIDE_PREFIX

Work = tuple[SourceDocument, Sequence[OutsideClaim]]

cached_parser = lru_cache(maxsize=1)(load_parser)
cached_tagger = lru_cache(maxsize=1)(Tagger)


def extract(recipe: Recipe, work: Sequence[Work]) -> list[list[Finding]]:
    """The findings of each document. The first call in a process loads the models, which takes a few seconds."""
    documents = [_with_claimed_sentences(document, claims) for document, claims in work]
    parsed = cached_parser(recipe.parser, recipe.parser_model).parse([document.text for document in documents])
    extractor, tagger = _starter_extractor(recipe), cached_tagger()
    return [
        list(extractor.findings(ParsedText(document, sentences), tagger.read(document.title, document.text), claims))
        for document, sentences, (_, claims) in zip(documents, parsed, work, strict=True)
    ]


@lru_cache(maxsize=1)
def _starter_extractor(recipe: Recipe) -> "Extractor":
    return Extractor(recipe, MaxEnt(**starter.starter_weights()), Knowledge(**starter.starter_knowledge()))


def _with_claimed_sentences(document: SourceDocument, claims: Sequence[OutsideClaim]) -> SourceDocument:
    """Another system may have read more of the document than its lead."""
    sentences = dict.fromkeys(claim.sentence for claim in claims)
    missing = [sentence for sentence in sentences if not any(occurrences(sentence, document.text))]
    return replace(document, text="\n".join([document.text, *missing])) if missing else document


class Extractor:
    def __init__(self, recipe: Recipe, model: MaxEnt, knowledge: Knowledge) -> None:
        self.recipe, self.model, self.knowledge = recipe, model, knowledge
        self.matcher = Matcher(recipe.patterns())

    def findings(
        self, parsed: ParsedText, reading: Reading | None, claims: Sequence[OutsideClaim] = ()
    ) -> Iterator[Finding]:
        candidates = propose(parsed, self.matcher, reading, claims)
        rows = document_features(parsed, candidates, reading, self.knowledge)
        for candidate, features in zip(candidates, rows, strict=True):
            score, reasons = self.model.judge(candidate.relation, features)
            if lane := self._lane(candidate, score):
                if lane != candidate.relation:
                    # A system is audited on its own words, not on those of a proposal that we have dropped.
                    own_words = from_claim(parsed, candidate.claims[0])
                    candidate = replace(own_words, claims=candidate.claims)
                match = best_match(candidate, self.knowledge)
                yield Finding(
                    subject=mention_of(parsed, candidate.tree, candidate.subject),
                    relation=candidate.relation,
                    object=mention_of(parsed, candidate.tree, candidate.object),
                    sentence=parsed.sentence(candidate.tree),
                    proposers=candidate.proposers,
                    pattern=match.pattern.text if match else "",
                    lane=lane,
                    score=round(score, 4),
                    doubt=doubt_about(parsed, candidate),
                    reasons=reasons,
                )

    def _lane(self, candidate: Candidate, score: float) -> str | None:
        """None drops the candidate. The floor spares what a user asked for: their own pattern or candidate file."""
        asked_for = any(
            (match.pattern.relation, match.pattern.text) in self.recipe.added for match in candidate.matches
        )
        if candidate.is_own and (score >= self.recipe.floor or asked_for):
            return candidate.relation
        return OUTSIDE_PREFIX + min(claim.system for claim in candidate.claims) if candidate.claims else None
