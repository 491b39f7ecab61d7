"""Fetches spaCy's English model into the user's cache on first use."""

import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from http.client import HTTPException
from pathlib import Path

import platformdirs

from relations.lib.errors import UserError

NAME, VERSION = "en_core_web_sm", "3.8.0"
RELEASE = (
    f"https://github.com/explosion/spacy-models/releases/download/{NAME}-{VERSION}/{NAME}-{VERSION}-py3-none-any.whl"
)
CONDA_CLIENTS = ("micromamba", "mamba", "conda")


def model_folder(chosen: str = "") -> Path:
    if chosen:
        if not (Path(chosen) / "config.cfg").is_file():
            raise UserError(f"ONTOLOGY_BUILDER_PARSER_MODEL: {chosen} is not a spaCy model (it has no config.cfg).")
        return Path(chosen)
    folder = platformdirs.user_cache_path("ontology-builder", ensure_exists=True) / f"{NAME}-{VERSION}"
    if not folder.is_dir():
        _fetch(folder)
    return folder


def _fetch(folder: Path) -> None:
    print(f"Fetching the parser model {NAME} (once, 12 MB)", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            with urllib.request.urlopen(RELEASE, timeout=15) as response:
                zipfile.ZipFile(io.BytesIO(response.read())).extractall(scratch)
        except (OSError, HTTPException, zipfile.BadZipFile):
            _fetch_from_conda_forge(Path(scratch) / "conda")
        config = next(Path(scratch).rglob(f"{NAME}-{VERSION}/config.cfg"), None)
        if config is None:
            raise UserError(
                f"Cannot fetch the parser model from {RELEASE}, nor through a conda client. "
                "Unpack it yourself and name its folder in ONTOLOGY_BUILDER_PARSER_MODEL."
            )
        # The rename is atomic, and fails only when another process got there first.
        with contextlib.suppress(OSError):
            config.parent.rename(folder)


def _fetch_from_conda_forge(prefix: Path) -> None:
    if client := next(filter(None, map(shutil.which, CONDA_CLIENTS)), None):
        options = ["--yes", "--prefix", str(prefix), "--channel", "conda-forge", "--no-deps"]
        subprocess.run([client, "create", *options, f"spacy-model-{NAME}={VERSION}"], capture_output=True)
