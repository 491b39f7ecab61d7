"""Runs the network over a text."""

from collections.abc import Callable
from pathlib import Path

import onnxruntime

from relations.proposers.tagger.packing import pack
from relations.proposers.tagger.reading import Reading
from relations.proposers.tagger.scores import Floats, Outputs, Scores, gather
from relations.proposers.tagger.windows import Window, inputs, windows
from relations.proposers.tagger.words import Splitter, Words
from relations.values.documents import topic_name

SHIPPED = Path(__file__).parent / "model"
NETWORK_FILE = "tagger.onnx"
TOKENIZER_FILE = "tokenizer.json"


class Tagger:
    def __init__(self, folder: Path = SHIPPED) -> None:
        for name in (NETWORK_FILE, TOKENIZER_FILE):
            if not (folder / name).is_file():
                raise FileNotFoundError(f"{folder} is not a tagger model: it has no {name}")
        options = onnxruntime.SessionOptions()
        # Documents are spread over processes, which scales better than threads inside one document.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # The fused operator is several times slower than the two that it replaces.
        self._session = onnxruntime.InferenceSession(
            folder / NETWORK_FILE, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )
        self._splitter = Splitter(folder / TOKENIZER_FILE)

    def read(self, title: str, text: str, may_name_topic: Callable[[str], bool] = bool) -> Reading:
        scores, states = self._encode(title, words := self._splitter.split(text))
        # Through the packed form, so that a reading is the same when it is recalled.
        return Reading(topic_name(title), words, pack(scores), may_name_topic, lambda: states)

    def recall(self, title: str, text: str, packed: bytes, may_name_topic: Callable[[str], bool] = bool) -> Reading:
        """The states are too large to keep, so the network runs again if they are asked for."""
        words = self._splitter.split(text)
        return Reading(topic_name(title), words, packed, may_name_topic, lambda: self._encode(title, words)[1])

    def _encode(self, title: str, words: Words) -> tuple[Scores, Floats]:
        heading = self._splitter.split(title)
        return gather(((window, self._run(heading, words, window)) for window in windows(words)), len(words))

    def _run(self, title: Words, words: Words, window: Window) -> Outputs:
        # One window a call: int8 scales are set per call, so a batch would let documents affect each other.
        return Outputs(*self._session.run(None, inputs(title, words, window)))
