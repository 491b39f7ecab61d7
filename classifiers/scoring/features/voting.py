"""What the proposers think: each one's score, their agreement, and the second paper's filler credibility."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from relations.language.parsed import Reference
from relations.language.parsers.tree import is_verb
from relations.language.phrases import MODIFIERS, Phrase
from relations.language.spelling import name_key
from relations.proposers.candidates import Candidate
from relations.proposers.tagger import Reading

# The tagger's log-odds bend at these points, so that the MaxEnt can correct its overconfidence at either end.
BENDS = (-3, 0, 3)
AGREEMENT, OUTSIDE_AGREEMENT, RESTATEMENT = "agreement", "outside agreement", "restatement"


def proposer_features(candidates: Sequence[Candidate], reading: Reading) -> list[dict[str, dict[str, float]]]:
    beliefs = [_belief(candidate, reading) for candidate in candidates]
    return [
        {
            "tagger": _tagger(candidate, belief, reading),
            "boundaries": _boundaries(candidate, belief, reading),
            "voting": voting,
        }
        for candidate, belief, voting in zip(candidates, beliefs, _voting(candidates, beliefs), strict=True)
    ]


def log_odds(probability: float, least: float = 0.001) -> float:
    bounded = min(max(probability, least), 1 - least)
    return math.log(bounded / (1 - bounded))


def _belief(candidate: Candidate, reading: Reading) -> float:
    if candidate.tagged:
        return candidate.tagged.probability
    return reading.probability(candidate.subject.span, candidate.relation, candidate.object.span)


def _tagger(candidate: Candidate, belief: float, reading: Reading) -> dict[str, float]:
    odds = log_odds(belief)
    reverse = reading.probability(candidate.object.span, candidate.relation, candidate.subject.span)
    return {
        "tagger's log-odds" if candidate.tagged else "tagger's log-odds of other words": odds,
        **{f"tagger's log-odds over {bend}": max(odds - bend, 0) for bend in BENDS if candidate.tagged},
        "tagger's belief in the reverse": reverse,
    }


def _boundaries(candidate: Candidate, belief: float, reading: Reading) -> dict[str, float]:
    if fact := candidate.tagged:
        fits = fact.subject_fit, fact.object_fit
    elif not belief:
        return {"tagger sees no terms": 1}
    else:
        fits = _fit(candidate.subject, reading, None), _fit(candidate.object, reading, candidate.relation)
    features = {"both fit": log_odds(fits[0] * fits[1], 0.005), "product of fits": fits[0] * fits[1]}
    for (side, end), fit in zip(candidate.ends(), fits, strict=True):
        features[f"{side} fit"] = math.log(max(fit, 0.02))
        parsed = (getattr(match, side).text for match in candidate.matches)
        features[f"parser has the same {side}"] = end.is_topic or end.text in parsed
        if end.named and not end.is_topic:
            features.update(dict.fromkeys(_cuts(side, end.named), 1))
    return features


def _cuts(side: str, phrase: Phrase) -> Iterator[str]:
    """Signs in the parse that the term is a piece of a longer one, or more than one."""
    tree, tokens = phrase.tree, phrase.tokens
    if tree.first_conjunct(phrase.head).dependency in MODIFIERS:
        yield f"{side} only modifies a word"
    if tokens[0].index and tree.tokens[tokens[0].index - 1].tag[:2] == "NN" and tokens[0].text[0].isupper():
        yield f"{side} ends a name"
    if any(token.text == "," for token in tokens):
        yield f"{side} holds a comma"
    if len(tokens) == 1 and tokens[0].text.islower():
        yield f"{side} is one {'verb' if is_verb(tokens[0]) else 'noun'}"
    if side == "object" and tree.first_conjunct(phrase.head).dependency == "dobj" and not is_verb(phrase.head):
        yield "object is a verb's object"


def _fit(end: Reference, reading: Reading, object_of: str | None) -> float:
    return 1 if end.span is None else reading.fit(end.span, object_of)


def _outside_votes(candidate: Candidate) -> float:
    """An outside system's vote is as strong as its own score, so it needs no weight of its own."""
    return sum({claim.system: 1 if claim.score is None else claim.score for claim in candidate.claims}.values())


def _voting(candidates: Sequence[Candidate], beliefs: list[float]) -> list[dict[str, float]]:
    """A query is a subject and a relation, and its fillers are the objects proposed for it on this document."""
    keys = [(_key(each.subject), each.relation, _key(each.object)) for each in candidates]
    votes: dict[tuple[str, ...], float] = defaultdict(float)
    two_best: dict[tuple[str, ...], list[tuple[float, int]]] = defaultdict(list)
    for number, (candidate, key) in enumerate(zip(candidates, keys, strict=True)):
        for filled in (key, key[:2]):
            votes[filled] += bool(candidate.tagged) + bool(candidate.matches) + _outside_votes(candidate)
        for contest in (key, *_contests(key)):
            two_best[contest] = sorted([*two_best[contest], (beliefs[number], number)])[-2:]
    rows = []
    for number, (candidate, key) in enumerate(zip(candidates, keys, strict=True)):
        agreed = bool(candidate.tagged and candidate.matches)
        is_best = two_best[key][-1][1] == number
        row = {
            "filler credibility": votes[key] / (votes[key[:2]] or 1),
            AGREEMENT: agreed,
            OUTSIDE_AGREEMENT: 0 if agreed else min(max(candidate.is_own + _outside_votes(candidate) - 1, 0), 1),
            "not tagged": not candidate.tagged,
            "stated again": is_best and len(two_best[key]) > 1,
            RESTATEMENT: not is_best,
        }
        for contest in _contests(key):
            row[contest[0]] = max((belief for belief, at in two_best[contest] if keys[at] != key), default=0)
        rows.append(row)
    return rows


def _contests(key: tuple[str, str, str]) -> list[tuple[str, ...]]:
    subject, relation, object = key
    return [
        ("best other object", subject, relation),
        ("best other subject", relation, object),
        ("best other relation", *sorted((subject, object))),
    ]


def _key(end: Reference) -> str:
    return "" if end.is_topic else name_key(end.text)
