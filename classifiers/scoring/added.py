"""Scores a candidate of an added relation, on which no model was trained, by what holds of all relations."""

from base64 import b64encode

from classifiers.scoring import starter
from classifiers.scoring.features import Features, surface, syntax
from classifiers.scoring.features.route import Route
from classifiers.scoring.maxent import MaxEnt
from relations.language.parsed import ParsedText
from relations.proposers.candidates import Candidate
from relations.proposers.patterns.matching import Match
from relations.proposers.tagger import Reading
from relations.values.findings import VIEW_STEPS
from relations.values.odds import believed

ANY_RELATION = ""
# Log-odds for how a pattern matched: with a word of its own, with others between, and with a name that only modifies.
OWN_WORD, A_WORD_BETWEEN, MODIFIER = 1.0, -0.3, -0.5


def shared_model() -> MaxEnt:
    return MaxEnt(**starter.shared_weights())


def shared_features(parsed: ParsedText, candidate: Candidate) -> Features:
    """Nothing here tells which relation it is: no word of the pattern, and nothing of the object's own."""
    route = Route.of(candidate)
    of_subject = {"word": surface.words(candidate), "pos": surface.parts_of_speech(candidate)}
    groups = {group: [name for name in names if name.startswith("subject")] for group, names in of_subject.items()}
    groups["syntax"] = list(syntax.structure(parsed, candidate))
    groups["dependency"] = [f"path length={min(len(route.labels), 7)}"]
    groups["dependency"] += (f"by {match.detour} {candidate.subject.is_topic}" for match in candidate.matches)
    return {group: dict.fromkeys(names, 1) for group, names in groups.items()}


def judge_added(model: MaxEnt, parsed: ParsedText, candidate: Candidate) -> tuple[float, dict[str, float]]:
    """The probability, and each group's share of its log-odds."""
    score, reasons = model.judge(ANY_RELATION, shared_features(parsed, candidate))
    closeness = max(map(_closeness, candidate.matches), default=0)
    return believed(score, closeness), reasons | {"closeness": round(closeness, 2)}


def _closeness(match: Match) -> float:
    has_a_word = len(match.pattern.steps) > 2
    return OWN_WORD * has_a_word + A_WORD_BETWEEN * min(match.gap + match.skipped, 5) + MODIFIER * match.modifies


def view_of(candidate: Candidate, reading: Reading) -> str:
    """The encoder's states of both ends, a byte to a number."""
    states = (reading.state(end.words.span if end.words else None) for _, end in candidate.ends())
    return b64encode(
        b"".join((each * VIEW_STEPS).round().clip(-127, 127).astype("int8").tobytes() for each in states)
    ).decode()
