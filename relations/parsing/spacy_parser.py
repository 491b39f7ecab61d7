"""The default parser: spaCy's small English model."""

import re
from collections.abc import Sequence

import numpy as np
import spacy
from spacy.tokens import Doc

from relations.parsing.spacy_model import model_folder
from relations.parsing.tokens import Sentence, Token

PARAGRAPH = re.compile(r"\S[^\n]*")
SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")


class SpacyParser:
    def __init__(self, folder: str = "") -> None:
        self.pipeline = spacy.load(model_folder(folder), exclude=["ner", "senter"])

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        paragraphs = [(number, found) for number, text in enumerate(texts) for found in PARAGRAPH.finditer(text)]
        documents = self.pipeline.pipe((self._tokenize(found[0]) for _, found in paragraphs), batch_size=32)
        parsed: list[list[Sentence]] = [[] for _ in texts]
        for (number, found), document in zip(paragraphs, documents, strict=True):
            parsed[number] += _sentences(document, found.start())
        return parsed

    def _tokenize(self, paragraph: str) -> Doc:
        """The parser may end a sentence only at a stop: left free, it cuts long ones in two."""
        document = self.pipeline.make_doc(paragraph)
        offsets = document.to_array("IDX").tolist()
        starts = [0 if SENTENCE_END.search(paragraph, max(offset - 5, 0), offset) else -1 for offset in offsets]
        return document.from_array(["SENT_START"], np.array([1, *starts[1:]]).astype("uint64"))


def _sentences(document: Doc, offset: int) -> list[Sentence]:
    strings = document.vocab.strings
    rows = document.to_array(["IDX", "ORTH", "LEMMA", "TAG", "DEP", "IS_SPACE"]).tolist()
    heads = (document.to_array("HEAD").astype("int64") + np.arange(len(rows))).tolist()
    sentences = []
    for span in document.sents:
        kept = {at: index for index, at in enumerate(at for at in range(span.start, span.end) if not rows[at][5])}
        sentence = []
        for at, index in kept.items():
            start, word, lemma, tag, dependency, _ = rows[at]
            start, word = start + offset, strings[word]
            head = kept.get(heads[at], index)
            sentence.append(
                Token(
                    index,
                    start,
                    start + len(word),
                    word,
                    strings[lemma].lower(),
                    strings[tag],
                    head,
                    strings[dependency],
                )
            )
        sentences.append(sentence)
    return [sentence for sentence in sentences if sentence]
