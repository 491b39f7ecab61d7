"""Widens a set of trigger words by embedding similarity."""

from collections.abc import Collection

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
LEAST_SIMILARITY = 0.7  # the second paper's


class Embeddings:
    def __init__(self) -> None:
        self._session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._vectors: dict[str, np.ndarray] = {}

    def widen(self, seeds: Collection[str], vocabulary: Collection[str]) -> set[str]:
        if not seeds:
            return set()
        known = np.array([self._vector(word) for word in seeds])
        return {*seeds, *(word for word in vocabulary if (known @ self._vector(word)).max() >= LEAST_SIMILARITY)}

    def _vector(self, word: str) -> np.ndarray:
        if word not in self._vectors:
            pieces = np.array([self._tokenizer.encode(word).ids])
            inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": pieces * 0}
            vector = self._session.run(None, inputs)[0][0].mean(axis=0)
            self._vectors[word] = vector / np.linalg.norm(vector)
        return self._vectors[word]
