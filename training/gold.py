"""The labelled leads: the shared gold, this project's extra labels, and the scorer that judges both."""

import gzip
import importlib.util
import json
from pathlib import Path
from types import ModuleType
from typing import TypedDict

EXTRA_LABELS = Path(__file__).parent / "labels" / "extra_labels.jsonl.gz"
FOLDS = 3


class GoldTriple(TypedDict):
    """Each term is a list of spellings, in which square brackets mark the core."""

    subject: list[str]
    relation: str
    object: list[str]
    debatable: bool


class LabelledPage(TypedDict):
    title: str
    text: str
    triples: list[GoldTriple]


def load_gold(shared: Path, name: str = "train") -> list[LabelledPage]:
    """The pages of one gold file, in the file's order."""
    with (shared / "gold" / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def fold_of(index: int) -> int:
    """The fold that holds out the page on this line of the training gold."""
    return index % FOLDS


def load_extra(shared: Path, labels: Path = EXTRA_LABELS) -> list[LabelledPage]:
    """The extra labels, which are stored without their text, joined to it by title."""
    with (shared / "wikipedia" / "leads.jsonl").open(encoding="utf-8") as lines:
        texts = {page["title"]: page["text"] for page in map(json.loads, lines)}
    with gzip.open(labels, "rt", encoding="utf-8") as lines:
        return [
            LabelledPage(title=page["title"], text=texts[page["title"]], triples=page["triples"])
            for page in map(json.loads, lines)
        ]


def load_scorer(shared: Path) -> ModuleType:
    """The shared `gold/score.py`, which is a script and not part of any package."""
    path = shared / "gold" / "score.py"
    spec = importlib.util.spec_from_file_location("gold_score", path)
    if spec is None or spec.loader is None:
        raise ImportError(f"Cannot import the scorer from {path}")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
