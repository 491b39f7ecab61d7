"""Parsers, each behind `tokens.Parser`. They are imported on demand: loading one takes seconds."""

from relations.errors import UserError
from relations.parsing.tokens import Parser


def load_parser(name: str, folder: str = "") -> Parser:
    """`folder` holds the parser's model; by default it is fetched on first use."""
    if name == "spacy":
        from relations.parsing.spacy_parser import SpacyParser

        return SpacyParser(folder)
    raise UserError(f"There is no parser called {name!r}. Set ONTOLOGY_BUILDER_PARSER to spacy.")
