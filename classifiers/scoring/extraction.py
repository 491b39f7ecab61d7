"""From pages to scored findings. A page's findings depend on nothing but the page, its claims and the recipe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from classifiers.scoring import starter
from classifiers.scoring.added import judge_added, shared_model, view_of
from classifiers.scoring.features import TEXT_GROUPS, Features, text_features
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.relatedness import best_match
from classifiers.scoring.features.voting import proposer_features
from classifiers.scoring.maxent import MaxEnt
from classifiers.scoring.passages import Passage, passages_of
from classifiers.scoring.recipe import Recipe
from relations.language.parsed import ParsedText
from relations.language.parsers import load_parser
from relations.language.parsers.tokens import Sentence
from relations.lib.batches import batches_by_size
from relations.proposers.candidates import Candidate, from_claim, mention_of, propose
from relations.proposers.curated import curated_findings
from relations.proposers.doubts import doubt_about
from relations.proposers.patterns.matching import Matcher
from relations.proposers.tagger import Reading, Tagger
from relations.values.findings import Extracted, Finding, Memory, OutsideClaim, Work
from relations.values.odds import log_odds, probability
from relations.values.vocabulary import BODY, MANUALS, OUTSIDE_PREFIX, RELATIONS

PARSED_AT_ONCE = 100_000  # characters
TEXT_GAIN = 0.5  # log-odds. A text that adds more seldom lifts a candidate from the floor out of auto-reject

cached_parser = lru_cache(maxsize=1)(load_parser)
cached_tagger = lru_cache(maxsize=1)(Tagger)


def extract(recipe: Recipe, work: Sequence[Work]) -> list[Extracted]:
    """The first call in a process loads the models, which takes a few seconds."""
    planned = [passages_of(each, recipe) for each in work]
    due = [passage for passages in planned for passage in passages if not passage.is_current]
    parser, extractor, read = cached_parser(recipe.parser, recipe.parser_model), _starter_extractor(recipe), {}
    for some in batches_by_size(due, lambda passage: len(passage.source.text), PARSED_AT_ONCE):
        for passage, sentences in zip(some, parser.parse([passage.source.text for passage in some]), strict=True):
            read[passage] = _read(extractor, passage, sentences)
    return [
        Extracted(
            [finding for passage in passages if passage in read for finding in read[passage][0]],
            {passage.key: read[passage][1] for passage in passages if passage in read},
            frozenset(passage.key for passage in passages if passage not in read),
        )
        for passages in planned
    ]


def _read(extractor: "Extractor", passage: Passage, sentences: list[Sentence]) -> tuple[list[Finding], Memory]:
    source, glossary, tagger = passage.source, passage.glossary, cached_tagger()
    if passage.scores is None:
        reading = tagger.read(source.topic_title, source.text, glossary.may_name_topic)
    else:
        reading = tagger.recall(source.topic_title, source.text, passage.scores, glossary.may_name_topic)
    parsed = ParsedText(source, sentences, glossary if passage.key else None)
    findings = list(extractor.findings(parsed, reading, passage.claims, passage.key, passage.heading))
    if not passage.key:
        findings += curated_findings(glossary, extractor.recipe.fields)
    return findings, passage.memory(reading.packed)


@lru_cache(maxsize=1)
def _starter_extractor(recipe: Recipe) -> "Extractor":
    return Extractor(recipe, MaxEnt(**starter.starter_weights()), Knowledge(**starter.starter_knowledge()))


class Extractor:
    def __init__(self, recipe: Recipe, model: MaxEnt, knowledge: Knowledge) -> None:
        self.recipe, self.model, self.knowledge = recipe, model, knowledge
        self.matcher, self.shared = Matcher(recipe.patterns()), shared_model()

    def findings(
        self,
        parsed: ParsedText,
        reading: Reading | None,
        claims: Sequence[OutsideClaim] = (),
        passage: str = "",
        heading: str = "",
    ) -> Iterator[Finding]:
        genre = "" if parsed.is_lead else MANUALS if parsed.document.is_manual else BODY
        candidates = propose(parsed, self.matcher, reading, claims)
        for candidate, score, reasons in self._scored(parsed, candidates, reading, genre):
            is_built_in = candidate.relation in RELATIONS
            if lane := self._lane(candidate, score, genre if is_built_in else ""):
                if lane.startswith(OUTSIDE_PREFIX):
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
                    passage=passage,
                    heading=heading,
                    offset=candidate.tree.start,
                    view="" if is_built_in or not reading else view_of(candidate, reading),
                )

    def _scored(
        self, parsed: ParsedText, candidates: list[Candidate], reading: Reading | None, genre: str
    ) -> Iterator[tuple[Candidate, float, dict[str, float]]]:
        """Added relations are kept apart, so that adding one moves no other's scores."""
        built_in = [each for each in candidates if each.relation in RELATIONS]
        opinions = proposer_features(built_in, reading) if reading else [{} for _ in built_in]
        for candidate, opinion in zip(built_in, opinions, strict=True):
            if self._is_hopeless(candidate, opinion):
                continue
            features = text_features(parsed, candidate, self.knowledge) | opinion
            score, reasons = self.model.judge(candidate.relation, features)
            if genre:
                slope, shift = starter.calibration()[genre][candidate.relation]
                score = probability(slope * log_odds(score) + shift)
            yield candidate, score, reasons
        for candidate in (each for each in candidates if each.relation not in RELATIONS):
            yield candidate, *judge_added(self.shared, parsed, candidate)

    def _is_hopeless(self, candidate: Candidate, opinion: Features) -> bool:
        """Whether the proposers put it so far under the floor that its text need not be looked at."""
        if not opinion or candidate.claims or self._is_asked_for(candidate):
            return False
        typical = sum(self.model.typical[candidate.relation].get(group, 0) for group in TEXT_GROUPS)
        return probability(self.model.log_odds(candidate.relation, opinion) + typical + TEXT_GAIN) < self.recipe.floor

    def _is_asked_for(self, candidate: Candidate) -> bool:
        return any((match.pattern.relation, match.pattern.text) in self.recipe.added for match in candidate.matches)

    def _lane(self, candidate: Candidate, score: float, genre: str) -> str | None:
        """None drops the candidate. The floor spares what a user asked for: their own pattern or candidate file."""
        if candidate.is_own and (score >= self.recipe.floor or self._is_asked_for(candidate)):
            return genre or candidate.relation
        return OUTSIDE_PREFIX + min(claim.system for claim in candidate.claims) if candidate.claims else None
