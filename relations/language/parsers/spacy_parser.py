"""The default parser: spaCy's small English model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from relations.language.parsers.spacy_model import model_folder
from relations.language.parsers.tokens import Sentence, Token
from relations.language.sentences import may_open

PARAGRAPH = re.compile(r"\S[^\n]*")
LEMMA_STEPS = ["attribute_ruler", "lemmatizer"]
INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR", "RBS"})


class SpacyParser:
    def __init__(self, folder: str = "") -> None:
        self.pipeline = spacy.load(model_folder(folder), exclude=["ner", "senter"], disable=LEMMA_STEPS)
        # Run over whole texts, those steps take a quarter of the parser's time. A word and its tag decide its lemma.
        self._inflected_lemma = lru_cache(maxsize=50_000)(self._lemmatize)

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        paragraphs = [(number, found) for number, text in enumerate(texts) for found in PARAGRAPH.finditer(text)]
        documents = self.pipeline.pipe((self._tokenize(found[0]) for _, found in paragraphs), batch_size=32)
        parsed: list[list[Sentence]] = [[] for _ in texts]
        for (number, found), document in zip(paragraphs, documents, strict=True):
            parsed[number] += self._sentences(document, found.start())
        return parsed

    def _tokenize(self, paragraph: str) -> Doc:
        """The parser may end a sentence only at a stop: left free, it cuts long ones in two."""
        document = self.pipeline.make_doc(paragraph)
        offsets = document.to_array("IDX").tolist()
        starts = [0 if may_open(paragraph, offset) else -1 for offset in offsets]
        column: Any = np.array([1, *starts[1:]]).astype("uint64")
        return document.from_array(["SENT_START"], column)

    def _sentences(self, document: Doc, offset: int) -> list[Sentence]:
        strings = document.vocab.strings
        rows = document.to_array(["IDX", "ORTH", "TAG", "DEP"]).tolist()
        heads = (document.to_array("HEAD").astype("int64") + np.arange(len(rows))).tolist()
        blank = document.to_array("IS_SPACE").tolist()
        sentences = []
        for span in document.sents:
            kept = {at: index for index, at in enumerate(at for at in range(span.start, span.end) if not blank[at])}
            sentence = []
            for at, index in kept.items():
                start, word, tag, label = rows[at]
                start, word, tag, head = start + offset, strings[word], strings[tag], kept.get(heads[at], index)
                lemma = self._inflected_lemma(word.lower(), tag) if tag in INFLECTED else word.lower()
                sentence.append(Token(index, start, start + len(word), word, lemma, tag, head, strings[label]))
            sentences.append(sentence)
        return [sentence for sentence in sentences if sentence]

    def _lemmatize(self, word: str, tag: str) -> str:
        document = Doc(self.pipeline.vocab, [word], tags=[tag])
        for step in LEMMA_STEPS:
            document = self.pipeline.get_pipe(step)(document)
        return document[0].lemma_.lower()
