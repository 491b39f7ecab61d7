"""The model that ships with the package. `python -m training.starter` rebuilds the files in this folder."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
WEIGHTS, KNOWLEDGE, THRESHOLDS = FOLDER / "weights.json.gz", FOLDER / "knowledge.json", FOLDER / "thresholds.json"
PARSER = "spacy"  # the parser that the thresholds were measured with


def starter_thresholds() -> dict[str, float]:
    return json.loads(THRESHOLDS.read_bytes())


@cache
def starter_weights() -> dict[str, Any]:
    """The fields of a `classifiers.scoring.maxent.MaxEnt`."""
    return json.loads(gzip.decompress(WEIGHTS.read_bytes()))


@cache
def starter_knowledge() -> dict[str, Any]:
    """The fields of a `classifiers.scoring.features.knowledge.Knowledge`."""
    return json.loads(KNOWLEDGE.read_bytes())
