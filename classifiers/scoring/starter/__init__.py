"""The model that ships with the package. `training.starter`, `.belief` and `.shared` rebuild these files."""

import gzip
import json
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from relations.values.documents import digest

FOLDER = Path(__file__).parent
WEIGHTS, KNOWLEDGE, THRESHOLDS = FOLDER / "weights.json.gz", FOLDER / "knowledge.json", FOLDER / "thresholds.json"
BELIEFS, CALIBRATION = FOLDER / "beliefs.json.gz", FOLDER / "calibration.json"
SHARED = FOLDER / "shared.json.gz"
TAGGER = FOLDER.parents[2] / "relations" / "proposers" / "tagger" / "model" / "tagger.onnx"
PARSER = "spacy"  # the parser that the thresholds were measured with


@cache
def fingerprint() -> str:
    """Of all that scores a sentence."""
    sums = (zlib.crc32(path.read_bytes()) for path in (TAGGER, WEIGHTS, KNOWLEDGE, CALIBRATION, SHARED))
    return digest(repr(list(sums)))


@cache
def calibration() -> dict[str, dict[str, list[float]]]:
    """By lane and relation, the slope and shift that fit a lead's log-odds to other kinds of text."""
    return json.loads(CALIBRATION.read_bytes())


def all_thresholds() -> dict[str, dict[str, float]]:
    return json.loads(THRESHOLDS.read_bytes())


def starter_thresholds(with_core: bool) -> dict[str, float]:
    """By lane. Without a core, triples keep their sentences' scores."""
    return all_thresholds()["triples" if with_core else "sentences"] | all_thresholds()["links"]


@cache
def starter_weights() -> dict[str, Any]:
    """The fields of a `classifiers.scoring.maxent.MaxEnt`."""
    return json.loads(gzip.decompress(WEIGHTS.read_bytes()))


@cache
def shared_weights() -> dict[str, Any]:
    """The same, for added relations."""
    return json.loads(gzip.decompress(SHARED.read_bytes()))


@cache
def starter_knowledge() -> dict[str, Any]:
    """The fields of a `classifiers.scoring.features.knowledge.Knowledge`."""
    return json.loads(KNOWLEDGE.read_bytes())


def starter_beliefs() -> dict[str, Any]:
    return json.loads(gzip.decompress(BELIEFS.read_bytes()))
