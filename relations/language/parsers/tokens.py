"""A parsed sentence, in one scheme whichever parser made it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(slots=True, eq=False)
class Token:
    index: int  # within its sentence
    start: int  # character offsets into the whole text
    end: int
    text: str
    lemma: str  # in lower case
    tag: str  # Penn Treebank
    head: int  # the root is its own head
    # spaCy's English labels: a copula heads its `attr`, and a `prep` or `agent` heads its `pobj` or `pcomp`.
    dependency: str


Sentence = list[Token]


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. None crosses a line break, and none holds a white-space token."""
