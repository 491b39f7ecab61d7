"""What lies between a candidate's two mentions, in the sentence and in its tree."""

from dataclasses import dataclass
from itertools import groupby

from relations.language.parsers.tokens import Token
from relations.proposers.candidates import Candidate

NOUN_MODIFIERS = ("compound<", ">compound")


@dataclass(frozen=True, slots=True)
class Route:
    between: list[Token]
    path: list[Token]  # without the two heads
    top: Token | None
    labels: tuple[str, ...]  # the second paper's simplified dependency pattern

    @classmethod
    def of(cls, candidate: Candidate) -> "Route":
        tree = candidate.tree
        ends = [end.words for end in (candidate.subject, candidate.object) if end.words]
        if not ends:
            return cls([], [], None, ())
        # A term that the sentence only implies is taken to stand at its root.
        heads = [words.head if (words := end.words) else tree.root for end in (candidate.subject, candidate.object)]
        up, top, down = tree.path(*heads)
        first, last = min(words.tokens[-1].index for words in ends), max(words.tokens[0].index for words in ends)
        between = tree.tokens[first + 1 : last] if len(ends) == 2 else tree.tokens[:last]
        path = [token for token in (*up, top, *down) if all(token is not words.head for words in ends)]
        return cls(between, path, top, simplified(tree.collapsed(up, down)))


def simplified(labels: list[str]) -> tuple[str, ...]:
    """Drops noun modifiers at either end, and says a repeated label once."""
    single = [label for label, _ in groupby(labels)]
    return tuple(label for at, label in enumerate(single) if label not in NOUN_MODIFIERS or 0 < at < len(single) - 1)
