"""The words of the field that the documents are about. They are data, kept beside the core ontology."""

import tomllib
from pathlib import Path

_WORDS = tomllib.loads((Path(__file__).parents[1] / "core" / "it.toml").read_text(encoding="utf-8"))

HOME_QUALIFIERS = frozenset(_WORDS["home_qualifiers"])
NAMING_QUALIFIERS = frozenset(_WORDS["naming_qualifiers"].split())
OFTEN_NAMED = frozenset(_WORDS["often_named"].split())
UNCOUNTED = frozenset(_WORDS["uncounted"].split())
GENERIC_KINDS = frozenset(_WORDS["generic_kinds"].split())
KIND_NOUNS = frozenset(_WORDS["kind_nouns"].split())
NAME_ENDINGS = frozenset(_WORDS["name_endings"].split())
STANDS_FOR_WHOLE = frozenset(_WORDS["stands_for_whole"].split())
