"""The first paper's word, context and part-of-speech features."""

from collections.abc import Iterator

from classifiers.scoring.features.route import Route
from relations.language.parsers.tokens import Token
from relations.language.phrases import Phrase
from relations.proposers.candidates import Candidate

NEAR = 4  # words on each side of the gap between the terms
BREAKS = (",", "CC", "IN", "TO", "WDT", "-LRB-", ":")
EDGE = Token(-1, 0, 0, "", "", "", -1, "")


def words(candidate: Candidate) -> Iterator[str]:
    for side, end in candidate.ends():
        if end.is_topic or end.named is None:
            yield f"{side} is topic={end.is_topic}"
            continue
        tokens = end.named.tokens
        yield f"{side} head={end.named.head.lemma}"
        yield f"{side} first={tokens[0].lemma}"
        yield f"{side} last={tokens[-1].lemma}"
        yield f"{side} length={min(len(tokens), 7)}"
        yield f"{side} shape={_shape(tokens[0].text)} {_shape(tokens[-1].text)} {len(tokens) > 1}"


def context(candidate: Candidate, route: Route) -> Iterator[str]:
    lemmas = [token.lemma for token in route.between]
    yield f"gap={min(len(lemmas), 6) if len(lemmas) < 10 else min(len(lemmas) // 10, 3) * 10}"
    yield from (f"between={lemma}" for lemma in (*lemmas[:NEAR], *lemmas[-NEAR:]))
    if len(lemmas) <= NEAR:
        yield f"all between={' '.join(lemmas)}"
    for side, end in candidate.ends():
        if end.words:
            second, before, after = _neighbours(end.words)
            yield f"{side} after {before.lemma}"
            yield f"{side} after {second.lemma} {before.lemma}"
            yield f"{side} before {after.lemma}"


def parts_of_speech(candidate: Candidate) -> Iterator[str]:
    for side, end in candidate.ends():
        if end.words and not end.is_topic:
            _, before, after = _neighbours(end.words)
            tokens = end.words.tokens
            yield f"{side} tag={end.words.head.tag} {end.words.determiner}"
            yield f"{side} tags={' '.join(token.tag[:3] for token in tokens[:4])}"
            yield from (f"{side} holds {token.tag}" for token in tokens if token.tag in BREAKS)
            yield f"{side} opens={before.tag} {tokens[0].tag}"
            yield f"{side} closes={tokens[-1].tag} {after.tag}"


def _neighbours(phrase: Phrase) -> tuple[Token, Token, Token]:
    tokens, first, last = phrase.tree.tokens, phrase.tokens[0].index, phrase.tokens[-1].index
    return (
        tokens[first - 2] if first > 1 else EDGE,
        tokens[first - 1] if first else EDGE,
        tokens[last + 1] if last + 1 < len(tokens) else EDGE,
    )


def _shape(word: str) -> str:
    return "x" if word.islower() else "Xx" if word.istitle() else "X" if word.isupper() else "other"
