"""Finds spaCy's English model: in a folder that the user names, or in their cache, where it is fetched on first use."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import platformdirs

from relations.lib.errors import UserError

NAME, VERSION = "en_core_web_sm", "3.8.0"
RELEASE = (
    f"https://github.com/explosion/spacy-models/releases/download/{NAME}-{VERSION}/{NAME}-{VERSION}-py3-none-any.whl"
)
RELEASE_SHA256 = "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"
CONDA_CLIENTS = ("micromamba", "mamba", "conda")
CHECKSUMS = "checksums.json"
SETTING = "ONTOLOGY_BUILDER_PARSER_MODEL"
UNPACK_IT = f"Unpack {RELEASE} (a zip file) into an empty folder, and name that folder in {SETTING}."


class _Unavailable(Exception):
    """One source did not give the model, for the reason in the message."""


def model_folder(chosen: str = "") -> Path:
    try:
        folder = _model_within(Path(chosen).expanduser()) if chosen else _cached_model()
        _check_files(folder)
    except (OSError, ValueError) as error:
        raise unusable_model(chosen, error) from None
    return folder


def unusable_model(chosen: str, error: Exception) -> UserError:
    cause = (str(error).strip() or type(error).__name__).splitlines()[0][:200]
    if chosen:
        return UserError(f"{SETTING}: {chosen} does not hold a whole spaCy model ({cause}). {UNPACK_IT}")
    return UserError(
        f"The parser model in {_cache_folder()} is damaged ({cause}). Delete that folder, and it is fetched again."
    )


def _cache_folder() -> Path:
    return platformdirs.user_cache_path("ontology-builder") / f"{NAME}-{VERSION}"


def _model_within(folder: Path) -> Path:
    """An unpacked wheel has the model two folders down."""
    for depth in range(3):
        configs = list(folder.glob("*/" * depth + "config.cfg"))
        if len(configs) > 1:
            raise UserError(f"{SETTING}: {folder} holds several models. Name one, such as {min(configs).parent}.")
        if configs:
            return configs[0].parent
    raise FileNotFoundError("it has no config.cfg" if folder.is_dir() else "there is no such folder")


def _check_files(folder: Path) -> None:
    """Finds the damage that spaCy would load without complaint. Only a fetched model has checksums."""
    if not (folder / "vocab" / "lookups.bin").is_file():
        raise FileNotFoundError("it has no vocab/lookups.bin")
    if (folder / CHECKSUMS).exists():
        for name, checksum in json.loads((folder / CHECKSUMS).read_bytes()).items():
            if _sha256((folder / name).read_bytes()) != checksum:
                raise ValueError(f"{name} has changed since it was fetched")


def _cached_model() -> Path:
    folder = _cache_folder()
    try:
        if not folder.exists():
            _fetch(folder)
    except OSError as error:
        raise UserError(
            f"Cannot store the parser model in {folder}: {error.strerror or error}. "
            f"Make room for 16 MB there and allow writing, or keep the model elsewhere. {UNPACK_IT}"
        ) from None
    return folder


def _fetch(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    print(f"Fetching the parser model {NAME} (once, 12 MB)", file=sys.stderr)
    causes = []
    for source in (_unpack_release, _install_from_conda_forge):
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            try:
                model = source(Path(scratch) / "model")
            except _Unavailable as cause:
                causes.append(str(cause))
                continue
            _record_checksums(model)
            _move_into_place(model, folder)
            return
    raise UserError(f"Cannot fetch the parser model into {folder}. {' '.join(causes)} {UNPACK_IT}")


def _unpack_release(target: Path) -> Path:
    import requests

    try:
        response = requests.get(RELEASE, timeout=15)
    except OSError as error:  # all of requests' errors, and a missing file of certificates
        raise _Unavailable(f"The download failed: {_first_cause(error)}.") from None
    if not response.ok:
        raise _Unavailable(f"The download failed: HTTP {response.status_code} {response.reason}.")
    if (checksum := _sha256(response.content)) != RELEASE_SHA256:
        raise _Unavailable(f"The download is not the published file: its SHA-256 is {checksum}, not {RELEASE_SHA256}.")
    zipfile.ZipFile(io.BytesIO(response.content)).extractall(target)
    return _model_within(target)


def _install_from_conda_forge(prefix: Path) -> Path:
    """The client checks the package's hash itself."""
    client = next(filter(None, map(shutil.which, CONDA_CLIENTS)), None)
    if not client:
        raise _Unavailable("There is no conda client to try instead.")
    options = ["--yes", "--prefix", str(prefix), "--channel", "conda-forge", "--no-deps"]
    line = [client, "create", *options, f"spacy-model-{NAME}={VERSION}"]
    try:
        done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=600)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _Unavailable(f"{client} failed too: {error}.") from None
    config = next(prefix.rglob(f"{NAME}-{VERSION}/config.cfg"), None)
    if done.returncode or not config:
        raise _Unavailable(f"{client} failed too: {' '.join(done.stderr.split())[-200:] or 'it gave no model'}.")
    return config.parent


def _record_checksums(model: Path) -> None:
    files = filter(Path.is_file, model.rglob("*"))
    checksums = {file.relative_to(model).as_posix(): _sha256(file.read_bytes()) for file in files}
    (model / CHECKSUMS).write_text(json.dumps(checksums))


def _move_into_place(model: Path, folder: Path) -> None:
    try:
        model.rename(folder)  # atomic, so that no process sees half a model
    except OSError:
        if not folder.is_dir():  # otherwise another process got there first
            raise


def _first_cause(error: BaseException) -> BaseException:
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return error


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
