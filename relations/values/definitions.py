"""A relation that a team adds to the built-in four. The ready-made ones are data, kept beside the core ontology."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Definition:
    name: str
    wording: str = ""  # between the two terms: "is written in"
    iri: str = ""  # with none, its name in the ontology's schema
    guideline: str = ""
    subject_kinds: Sequence[str] = ()  # concepts of the core; with none, anything
    object_kinds: Sequence[str] = ()
    patterns: Sequence[str] = ()
    fields: Sequence[str] = ()  # of infoboxes


@cache
def ready_made() -> dict[str, Definition]:
    text = (Path(__file__).parents[1] / "core" / "it-relations.toml").read_text(encoding="utf-8")
    return {name: Definition(name, **parts) for name, parts in tomllib.loads(text).items()}
