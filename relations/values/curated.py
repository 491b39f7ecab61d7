"""Which fields and categories state which relation. The rules are data, kept beside the core ontology."""

import tomllib
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from relations.values.vocabulary import INFOBOX

RULES = tomllib.loads((Path(__file__).parents[1] / "core" / "it-fields.toml").read_text(encoding="utf-8"))
DESCRIPTION = "short description"


class FieldRule(NamedTuple):
    boxes: list[str]
    fields: list[str]
    relation: str
    values: str
    score: float
    topic_is: str = "subject"
    wording: str = "{}"
    lane: str = INFOBOX


FIELD_RULES = [FieldRule(**each) for each in RULES["infobox"]]


@lru_cache(maxsize=4096)
def field_rules(box: str, name: str) -> list[FieldRule]:
    return [rule for rule in FIELD_RULES if name in rule.fields and fits_any(box, rule.boxes)]


def field_name(written: str) -> str:
    return " ".join(written.replace("_", " ").lower().split())


def fits_any(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, each) for each in patterns)
