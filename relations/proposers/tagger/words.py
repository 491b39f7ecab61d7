"""Text as the tagger sees it: words, each made of one or more word pieces."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from pathlib import Path

from tokenizers import Tokenizer

Span = tuple[int, int]

GLUED, SPACED, NEW_LINE = range(3)
ABBREVIATIONS = {"inc", "ltd", "co", "corp", "dr", "mr", "mrs", "ms", "st", "jr", "vs", "no", "prof"}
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
        self.sentences = []
        sentence = -1
        for index in range(len(self)):
            sentence += self._opens_sentence(index)
            self.sentences.append(sentence)

    def __len__(self) -> int:
        return len(self.starts)

    def within(self, span: Span) -> range:
        """The words that these characters touch."""
        return range(bisect_right(self.ends, span[0]), bisect_left(self.starts, span[1]))

    def span(self, first: int, last: int) -> Span:
        return self.starts[first], self.ends[last]

    def _opens_sentence(self, index: int) -> bool:
        """A rough guess is enough: it is a hint to the model, and a place to cut windows."""
        if self.spacing[index] != SPACED or index < 2:
            return self.spacing[index] == NEW_LINE
        before, mark = self.forms[index - 2 : index]
        if mark in ('"', "”", ")"):
            return before == "." and self.forms[index][0].isupper()
        is_initial = len(before) == 1 and before.isalpha()
        return mark in (".", "!", "?") and not is_initial and before.lower() not in ABBREVIATIONS


class Splitter:
    """Splits text into words with the encoder's own vocabulary."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A page that mentions "[SEP]" means those five characters.
        self._tokenizer.encode_special_tokens = True

    def split(self, text: str) -> Words:
        encoding = self._tokenizer.encode(SURROGATES.sub(" ", text), add_special_tokens=False)
        owners, offsets = encoding.word_ids, encoding.offsets
        first = [piece for piece, owner in enumerate(owners) if piece == 0 or owner != owners[piece - 1]]
        bounds = [*first, len(owners)]
        starts = [offsets[piece][0] for piece in first]
        ends = [offsets[piece - 1][1] for piece in bounds[1:]]
        return Words(text, encoding.ids, bounds, starts, ends)
