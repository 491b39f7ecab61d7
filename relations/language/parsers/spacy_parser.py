"""The default parser: spaCy's small English model."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

from relations.language.parsers.spacy_model import model_folder, unusable_model
from relations.language.parsers.tokens import Sentence, Token
from relations.language.sentences import may_open, paragraphs
from relations.lib.batches import batches_by_size

TOKENS_A_BATCH = 3000
LEMMA_STEPS = ["attribute_ruler", "lemmatizer"]
INFLECTED = frozenset({"NNS", "VBD", "VBG", "VBN", "VBP", "VBZ", "JJR", "JJS", "RBR", "RBS"})


class SpacyParser:
    def __init__(self, folder: str = "") -> None:
        model = model_folder(folder)
        # Run over whole texts, LEMMA_STEPS take a quarter of the parser's time. A word and its tag decide its lemma.
        self._inflected_lemma = lru_cache(maxsize=50_000)(self._lemmatize)
        try:
            self.pipeline = spacy.load(model, exclude=["ner", "senter"], disable=LEMMA_STEPS)
            # spaCy passes over some missing files, and then fails or goes wrong on the first document.
            [[trial]] = self.parse(["These are programs."])
            if [token.lemma for token in trial] != ["these", "be", "program", "."]:
                raise ValueError("it misreads a plain sentence")
        except MemoryError:
            raise
        except Exception as error:  # each of a model's file formats has errors of its own
            raise unusable_model(folder, error) from None

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        pieces = [(number, *piece) for number, text in enumerate(texts) for piece in paragraphs(text)]
        tokenized = batches_by_size((self._tokenize(words) for _, _, words in pieces), len, TOKENS_A_BATCH)
        documents = (each for batch in tokenized for each in self.pipeline.pipe(batch))
        parsed: list[list[Sentence]] = [[] for _ in texts]
        for (number, offset, _), document in zip(pieces, documents, strict=True):
            parsed[number] += self._sentences(document, offset)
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
