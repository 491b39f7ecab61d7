"""The first paper's relatedness features, and WordNet's view of the two terms."""

from classifiers.scoring.features.knowledge import Knowledge, smoothed_precision
from relations.language import wordnet
from relations.proposers.candidates import Candidate
from relations.proposers.patterns.matching import Match


def best_match(candidate: Candidate, knowledge: Knowledge) -> Match | None:
    def precision(match: Match) -> float:
        return smoothed_precision(knowledge.patterns, candidate.relation, match.pattern.text)

    return max(candidate.matches, key=precision, default=None)


def pattern_precision(candidate: Candidate, knowledge: Knowledge) -> dict[str, float]:
    match = best_match(candidate, knowledge)
    if match is None:
        return {"no pattern": 1}
    return {
        "PATProb": smoothed_precision(knowledge.patterns, candidate.relation, match.pattern.text),
        "PATMainProb": smoothed_precision(knowledge.main_words, candidate.relation, match.main_word),
        f"main word={match.main_word}": 1,
        f"pattern={match.pattern.text} by {match.detour} {candidate.subject.is_topic or candidate.object.is_topic}": 1,
        **{f"pattern={each.pattern.text}": 1 for each in candidate.matches},
    }


def in_wordnet(candidate: Candidate, knowledge: Knowledge) -> dict[str, float]:
    features: dict[str, float] = {}
    if match := best_match(candidate, knowledge):
        features["PATSim"] = knowledge.similarities.get(candidate.relation, {}).get(match.main_word, 0)
    lemmas = []
    for side, end in candidate.ends():
        lemmas.append(end.named.head.lemma if end.named else end.text.lower().rpartition(" ")[2])
        classes = wordnet.broad_classes(lemmas[-1]) or ("unknown",)
        features.update({f"{side} under {synset}": 1 for synset in classes})
    features["term relatedness"] = 1 / wordnet.distance(*lemmas)
    features["subject is a kind of object"] = wordnet.is_kind_of(*lemmas)
    features["object is a kind of subject"] = wordnet.is_kind_of(*reversed(lemmas))
    return features
