"""Writes the compact WordNet table: `python -m training.wordnet [FOLDER]`.

FOLDER holds WordNet 3.0's own files, as Debian's `wordnet-base` and `wordnet-sense-index` install them.
"""

import gzip
import io
import json
import sys
import warnings
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from relations.language.wordnet import TABLE

DEBIAN_FOLDER = Path("/usr/share/wordnet")
LEXICOGRAPHER_FILES = 45


class DebianReader(WordNetCorpusReader):
    """Debian ships no `lexnames`, whose names the table does not use, and no other version to map to."""

    def open(self, file: str) -> IO[str]:
        if file == "lexnames":
            return io.StringIO("".join(f"{number:02} file{number} 0\n" for number in range(LEXICOGRAPHER_FILES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def open_wordnet(folder: Path = DEBIAN_FOLDER) -> WordNetCorpusReader:
    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):
        return DebianReader(str(folder), None)


def build_table(wordnet: WordNetCorpusReader) -> dict[str, Any]:
    synsets = list(wordnet.all_synsets())
    numbers = {(synset.pos().replace("s", "a"), synset.offset()): number for number, synset in enumerate(synsets)}
    senses: dict[str, list[int]] = defaultdict(list)
    # NLTK's index lists a lemma's senses from the commonest down, which `all_synsets` loses.
    for lemma, offsets in sorted(wordnet._lemma_pos_offset_map.items()):
        senses[lemma] += [numbers[part, offset] for part in "nvar" for offset in offsets.get(part, ())]
    parents = [
        sorted(numbers[parent.pos(), parent.offset()] for parent in synset.hypernyms() + synset.instance_hypernyms())
        for synset in synsets
    ]
    return {
        "senses": {lemma: " ".join(map(str, each)) for lemma, each in senses.items() if each},
        "hypernyms": [" ".join(map(str, each)) for each in parents],
    }


if __name__ == "__main__":
    table = build_table(open_wordnet(*map(Path, sys.argv[1:])))
    TABLE.write_bytes(gzip.compress(json.dumps(table, separators=(",", ":")).encode(), mtime=0))
