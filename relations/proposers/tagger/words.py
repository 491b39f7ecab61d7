"""Text as the tagger sees it: words, each made of one or more word pieces."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from tokenizers import Tokenizer

from relations.language.sentences import likely_openings

Span = tuple[int, int]

GLUED, SPACED, NEW_LINE = range(3)
SURROGATES = re.compile("[\ud800-\udfff]")


@dataclass
class Words:
    """Parallel lists with an entry for each word. A punctuation mark is a word too."""

    text: str
    pieces: list[int]
    # Word i is made of pieces[first_piece[i] : first_piece[i + 1]].
    first_piece: list[int]
    starts: list[int]
    ends: list[int]
    forms: list[str] = field(init=False)
    spacing: list[int] = field(init=False)
    sentences: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.forms = [self.text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]
        gaps = [self.text[end:start] for end, start in zip([0, *self.ends], self.starts, strict=False)]
        self.spacing = [NEW_LINE if "\n" in gap else SPACED if gap else GLUED for gap in gaps]
        self.spacing[:1] = [NEW_LINE] if gaps else []
        # A rough guess is enough: it is a hint to the model, and a place to cut windows.
        openings = sorted({bisect_left(self.starts, offset) for offset in likely_openings(self.text)} - {0})
        self.sentences = [bisect_right(openings, index) for index in range(len(self))]

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, span: Span) -> range:
        """The words that these characters touch."""
        return range(bisect_right(self.ends, span[0]), bisect_left(self.starts, span[1]))

    def span(self, first: int, last: int) -> Span:
        return self.starts[first], self.ends[last]


class Splitter:
    """Splits text into words with the encoder's own vocabulary."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A document that mentions "[SEP]" means those five characters.
        self._tokenizer.encode_special_tokens = True

    def split(self, text: str) -> Words:
        encoding = self._tokenizer.encode(SURROGATES.sub(" ", text), add_special_tokens=False)
        owners, offsets = encoding.word_ids, encoding.offsets
        first = [piece for piece, owner in enumerate(owners) if piece == 0 or owner != owners[piece - 1]]
        bounds = [*first, len(owners)]
        starts = [offsets[piece][0] for piece in first]
        ends = [offsets[piece - 1][1] for piece in bounds[1:]]
        return Words(text, encoding.ids, bounds, starts, ends)
