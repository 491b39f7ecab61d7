"""check-contents.py WHEEL SDIST: each must hold the licences, and no data file that they may not cover."""

import email
import sys
import tarfile
import zipfile
from fnmatch import fnmatch

LICENCES = {
    "LICENSE": b"The Ontology Builder contributors",
    "NOTICE": b"Wikipedia",
    "relations/language/wordnet/LICENSE": b"Princeton University",
    "relations/proposers/tagger/model/LICENSE": b"Microsoft Corporation",
}
DATA = ("*.csv", "*.tsv", "*.json", "*.jsonl", "*.gz", "*.bz2", "*.zip", "*.npz", "*.npy", "*.onnx", "*.safetensors")
# A new file belongs here once NOTICE gives any credit that it needs.
SHIPPED_DATA = (
    "classifiers/scoring/starter/*.json",
    "classifiers/scoring/starter/*.json.gz",
    "relations/core/it-topics.json.gz",
    "relations/language/wordnet/table.json.gz",
    "relations/proposers/tagger/model/tagger.onnx",
    "relations/proposers/tagger/model/tokenizer.json",
)


def matches(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def check_no_training_data(names: list[str]) -> None:
    strays = [name for name in names if matches(name, (*DATA, "training/*")) and not matches(name, SHIPPED_DATA)]
    assert not strays, f"Training data, or data that NOTICE may not cover: {strays}"


with zipfile.ZipFile(sys.argv[1]) as wheel:
    [info] = [folder for folder in zipfile.Path(wheel).iterdir() if folder.name.endswith(".dist-info")]
    metadata = email.message_from_bytes((info / "METADATA").read_bytes())
    assert metadata["License-Expression"] == "MIT AND LicenseRef-WordNet-3.0", metadata["License-Expression"]
    assert set(metadata.get_all("License-File", [])) >= LICENCES.keys(), metadata.get_all("License-File")
    for name, credit in LICENCES.items():
        assert credit in (info / "licenses" / name).read_bytes(), name
    check_no_training_data(wheel.namelist())

with tarfile.open(sys.argv[2]) as sdist:
    names = [name.partition("/")[2] for name in sdist.getnames()]
    assert LICENCES.keys() <= set(names), LICENCES.keys() - set(names)
    check_no_training_data(names)
