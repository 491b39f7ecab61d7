"""From pages to scored findings. A page's findings depend on nothing but the page, its claims and the recipe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from classifiers.scoring import starter
from classifiers.scoring.features import page_features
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
from relations.values.findings import Finding, OutsideClaim
from relations.values.pages import SourcePage
from relations.values.vocabulary import OUTSIDE_PREFIX

Work = tuple[SourcePage, Sequence[OutsideClaim]]

cached_parser = lru_cache(maxsize=1)(load_parser)
cached_tagger = lru_cache(maxsize=1)(Tagger)


def extract(recipe: Recipe, work: Sequence[Work]) -> list[list[Finding]]:
    """The findings of each page. The first call in a process loads the models, which takes a few seconds."""
    pages = [_with_claimed_sentences(page, claims) for page, claims in work]
    parsed = cached_parser(recipe.parser, recipe.parser_model).parse([page.text for page in pages])
    extractor, tagger = _starter_extractor(recipe), cached_tagger()
    return [
        list(extractor.findings(ParsedText(page, sentences), tagger.read(page.title, page.text), claims))
        for page, sentences, (_, claims) in zip(pages, parsed, work, strict=True)
    ]


@lru_cache(maxsize=1)
def _starter_extractor(recipe: Recipe) -> "Extractor":
    return Extractor(recipe, MaxEnt(**starter.starter_weights()), Knowledge(**starter.starter_knowledge()))


def _with_claimed_sentences(page: SourcePage, claims: Sequence[OutsideClaim]) -> SourcePage:
    """Another system may have read more of the page than its lead."""
    sentences = dict.fromkeys(claim.sentence for claim in claims)
    missing = [sentence for sentence in sentences if not any(occurrences(sentence, page.text))]
    return replace(page, text="\n".join([page.text, *missing])) if missing else page


class Extractor:
    def __init__(self, recipe: Recipe, model: MaxEnt, knowledge: Knowledge) -> None:
        self.recipe, self.model, self.knowledge = recipe, model, knowledge
        self.matcher = Matcher(recipe.patterns())

    def findings(
        self, document: ParsedText, reading: Reading | None, claims: Sequence[OutsideClaim] = ()
    ) -> Iterator[Finding]:
        candidates = propose(document, self.matcher, reading, claims)
        rows = page_features(document, candidates, reading, self.knowledge)
        for candidate, features in zip(candidates, rows, strict=True):
            score, reasons = self.model.judge(candidate.relation, features)
            if lane := self._lane(candidate, score):
                if lane != candidate.relation:
                    # A system is audited on its own words, not on those of a proposal that we have dropped.
                    own_words = from_claim(document, candidate.claims[0])
                    candidate = replace(own_words, claims=candidate.claims)
                match = best_match(candidate, self.knowledge)
                yield Finding(
                    subject=mention_of(document, candidate.tree, candidate.subject),
                    relation=candidate.relation,
                    object=mention_of(document, candidate.tree, candidate.object),
                    sentence=document.sentence(candidate.tree),
                    proposers=candidate.proposers,
                    pattern=match.pattern.text if match else "",
                    lane=lane,
                    score=round(score, 4),
                    doubt=doubt_about(document, candidate),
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
