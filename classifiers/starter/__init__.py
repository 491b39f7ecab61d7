"""The model that ships with the package. `python -m training.starter` rebuilds the files in this folder."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent
PARSER = "spacy"  # the parser that the thresholds were measured with


def starter_thresholds() -> dict[str, float]:
    return json.loads((FOLDER / "thresholds.json").read_text())
