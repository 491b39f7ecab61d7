"""The optional parser: Stanza's English pipeline, or one trained on Universal Dependencies."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import platformdirs
import stanza
import torch
from filelock import FileLock

from relations.language.parsers.stanza_scheme import from_universal
from relations.language.parsers.tokens import Sentence, Token
from relations.language.sentences import paragraphs
from relations.lib.errors import UserError

PROCESSORS = ("tokenize", "pos", "lemma", "depparse")


class StanzaParser:
    def __init__(self, folder: str = "") -> None:
        torch.set_num_threads(1)  # there is one process for each core
        try:
            self.pipeline = _load(Path(folder) if folder else _fetched_folder())
        except UserError:
            raise
        except Exception as error:  # a damaged model file can fail in any way
            cause = " ".join(str(error).split())[:200]
            raise UserError(f"Stanza cannot load its models from {folder or 'the cache'}: {cause}") from error

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        pieces = [(number, *piece) for number, text in enumerate(texts) for piece in paragraphs(text)]
        documents = self.pipeline.bulk_process([words for _, _, words in pieces]) if pieces else []
        parsed: list[list[Sentence]] = [[] for _ in texts]
        for (number, offset, _), document in zip(pieces, documents, strict=True):
            parsed[number] += [from_universal(_tokens(each.words, offset)) for each in document.sentences]
        return parsed


def _tokens(words: Sequence[Any], offset: int) -> Sentence:
    tokens = []
    for index, word in enumerate(words):
        # A part of a contraction has offsets only when the parts spell the whole.
        written = word.parent if word.start_char is None else word
        start, end = offset + written.start_char, offset + written.end_char
        lemma, head = (word.lemma or word.text).lower(), word.head - 1 if word.head else index
        tokens.append(Token(index, start, end, word.text, lemma, word.xpos or "XX", head, word.deprel))
    return tokens


def _load(folder: Path) -> stanza.Pipeline:
    settings = {"lang": "en", "processors": ",".join(PROCESSORS), "download_method": None, "logging_level": "FATAL"}
    own = {f"{name}_model_path": folder / f"{name}.pt" for name in PROCESSORS}
    if all(path.is_file() for path in own.values()):
        # Stanza insists on its index of downloads even when every path is given.
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "resources.json").write_text("{}")
            paths = {name: str(path) for name, path in own.items()}
            return stanza.Pipeline(dir=scratch, allow_unknown_language=True, **settings, **paths)
    if not (folder / "resources.json").is_file() or not (folder / "en").is_dir():
        raise UserError(
            f"ONTOLOGY_BUILDER_PARSER_MODEL: {folder} holds neither Stanza's downloads (resources.json and en/) "
            f"nor {', '.join(path.name for path in own.values())}."
        )
    return stanza.Pipeline(dir=str(folder), **settings)


def _fetched_folder() -> Path:
    cache = platformdirs.user_cache_path("ontology-builder", ensure_exists=True)
    folder = cache / f"stanza-{stanza.__version__}"
    with FileLock(cache / "stanza.lock"):  # workers start together
        if not (folder / "complete").exists():
            print("Fetching Stanza's English models (once)", file=sys.stderr)
            try:
                stanza.download("en", str(folder), processors=",".join(PROCESSORS), logging_level="ERROR")
            except OSError:
                raise UserError(
                    "Cannot fetch Stanza's English models. Check the network connection, "
                    "or name a folder that holds them in ONTOLOGY_BUILDER_PARSER_MODEL."
                ) from None
            (folder / "complete").touch()
    return folder
