"""A candidate as the MaxEnt sees it: named numbers, in groups that can be left out or explained one by one."""

from collections.abc import Sequence

from classifiers.scoring.features import linguistic, relatedness, surface, syntax, voting
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.features.route import Route
from relations.language.parsed import ParsedText
from relations.proposers.candidates import Candidate
from relations.proposers.tagger import Reading

Features = dict[str, dict[str, float]]

# The text groups need no tagger, so their weights can be learnt on the documents that the tagger was trained on.
TEXT_GROUPS = ("word", "context", "pos", "syntax", "dependency", "pattern", "wordnet", "linguistic")
PROPOSER_GROUPS = ("tagger", "boundaries", "voting")


def document_features(
    parsed: ParsedText, candidates: Sequence[Candidate], reading: Reading | None, knowledge: Knowledge
) -> list[Features]:
    rows = [text_features(parsed, candidate, knowledge) for candidate in candidates]
    if reading:
        for row, more in zip(rows, voting.proposer_features(candidates, reading), strict=True):
            row.update(more)
    return rows


def text_features(parsed: ParsedText, candidate: Candidate, knowledge: Knowledge) -> Features:
    route = Route.of(candidate)
    return {
        "word": dict.fromkeys(surface.words(candidate), 1),
        "context": dict.fromkeys(surface.context(candidate, route), 1),
        "pos": dict.fromkeys(surface.parts_of_speech(candidate), 1),
        "syntax": dict.fromkeys(syntax.structure(parsed, candidate), 1),
        "dependency": dict.fromkeys(syntax.dependencies(candidate, route), 1),
        "pattern": relatedness.pattern_precision(candidate, knowledge),
        "wordnet": relatedness.in_wordnet(candidate, knowledge),
        "linguistic": linguistic.features(candidate, route, knowledge),
    }
