"""Parsers, each behind `tokens.Parser`. They are imported on demand: loading one takes seconds."""

from importlib.util import find_spec

from relations.language.parsers.tokens import Parser
from relations.lib.errors import UserError


def check_installed(name: str) -> None:
    if name == "stanza" and find_spec("stanza") is None:
        raise UserError('Stanza is not installed. In the checkout, run: pip install ".[stanza]"')


def load_parser(name: str, folder: str = "") -> Parser:
    """`folder` holds the parser's model; by default it is fetched on first use."""
    if name == "spacy":
        from relations.language.parsers.spacy_parser import SpacyParser

        return SpacyParser(folder)
    if name == "stanza":
        check_installed(name)
        from relations.language.parsers.stanza_parser import StanzaParser

        return StanzaParser(folder)
    raise UserError(f"There is no parser called {name!r}. Set ONTOLOGY_BUILDER_PARSER to spacy or stanza.")
