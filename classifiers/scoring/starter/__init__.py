"""The model that ships with the package. `training.starter` and `training.belief` rebuild these files."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
WEIGHTS, KNOWLEDGE, THRESHOLDS = FOLDER / "weights.json.gz", FOLDER / "knowledge.json", FOLDER / "thresholds.json"
BELIEFS = FOLDER / "beliefs.json.gz"
PARSER = "spacy"  # the parser that the thresholds were measured with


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
def starter_knowledge() -> dict[str, Any]:
    """The fields of a `classifiers.scoring.features.knowledge.Knowledge`."""
    return json.loads(KNOWLEDGE.read_bytes())


def starter_beliefs() -> dict[str, Any]:
    return json.loads(gzip.decompress(BELIEFS.read_bytes()))
