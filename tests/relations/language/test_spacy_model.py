"""Fetches from a loopback server, which serves the real model packed as its wheel is."""

import hashlib
import io
import os
import resource
import shutil
import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.conf import settings

from relations.language.parsers import load_parser, spacy_model
from relations.language.parsers.spacy_model import CHECKSUMS, NAME, SETTING, VERSION, model_folder
from relations.lib.errors import UserError
from tests.support.processes import free_port

IN_THE_WHEEL = f"{NAME}/{NAME}-{VERSION}"


class Release(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.meanwhile()
        self.send_response(self.server.status)
        self.send_header("Content-Length", self.server.length or len(self.server.body))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def wheel():
    model, packed = model_folder(settings.PARSER_MODEL), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in model.rglob("*"):
            if file.name != CHECKSUMS:
                archive.write(file, f"{IN_THE_WHEEL}/{file.relative_to(model)}")
    return packed.getvalue()


@pytest.fixture
def cache(wheel, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache" / f"{NAME}-{VERSION}"


@pytest.fixture
def release(wheel, cache, tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Release) as server:
        server.status, server.body, server.length, server.meanwhile = 200, wheel, None, lambda: None
        monkeypatch.setattr(spacy_model, "RELEASE", f"http://127.0.0.1:{server.server_port}/model.whl")
        monkeypatch.setattr(spacy_model, "RELEASE_SHA256", hashlib.sha256(wheel).hexdigest())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))  # no real conda client
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def unpacked(wheel, tmp_path):
    zipfile.ZipFile(io.BytesIO(wheel)).extractall(tmp_path / "unpacked")
    return tmp_path / "unpacked"


def refusal(chosen=""):
    with pytest.raises(UserError) as raised:
        load_parser("spacy", str(chosen))
    assert "\n" not in str(raised.value)
    return str(raised.value)


def cut_short(file):
    os.truncate(file, file.stat().st_size // 2)


def overwrite_the_middle(file):
    with file.open("r+b") as opened:
        opened.seek(file.stat().st_size // 2)
        opened.write(bytes(64))


@contextmanager
def no_file_over(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_the_model_is_fetched_once(release, cache):
    assert load_parser("spacy").parse(["Compilers were written."])[0][0][0].lemma == "compiler"
    release.status = 404
    assert model_folder() == cache
    assert list(cache.parent.iterdir()) == [cache]


def test_another_process_may_finish_its_fetch_first(release, cache, unpacked):
    release.meanwhile = lambda: (unpacked / IN_THE_WHEEL).rename(cache)
    assert model_folder() == cache


@pytest.mark.parametrize(
    "answer, cause",
    [
        ({"status": 503}, "HTTP 503 Service Unavailable"),
        ({"body": b"<h1>Log in to this network</h1>"}, "not the published file"),
        ({"body": b"PK", "length": 1000}, "IncompleteRead"),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(release, cache, answer, cause):
    vars(release).update(answer)
    message = refusal()
    assert cause in message and SETTING in message
    assert not any(cache.parent.iterdir())


def test_a_failed_connection_names_its_cause(release, monkeypatch):
    monkeypatch.setattr(spacy_model, "RELEASE", spacy_model.RELEASE.replace("http:", "https:"))
    assert "SSL" in refusal()
    monkeypatch.setattr(spacy_model, "RELEASE", f"http://127.0.0.1:{free_port()}/model.whl")
    assert "Connection refused" in refusal()


def test_a_conda_client_that_fails_half_way_is_not_believed(release, cache, saved):
    release.status = 404
    half = f'"$4/{IN_THE_WHEEL}"'
    script = f"#!/bin/sh\n/bin/mkdir -p {half}; : >{half}/config.cfg; echo No space left on device >&2; exit 1"
    saved("bin/conda", script).chmod(0o755)
    message = refusal()
    assert "HTTP 404" in message and "conda failed too: No space left on device" in message
    assert not any(cache.parent.iterdir())


def test_a_write_that_fails_names_the_folder_and_the_next_try_works(release, cache):
    with no_file_over(4_000_000):
        message = refusal()
    assert f"Cannot store the parser model in {cache}: File too large. Make room" in message
    assert not any(cache.parent.iterdir())
    assert model_folder() == cache


def test_a_cache_that_cannot_be_made_is_named(release, cache):
    cache.parent.touch()
    assert f"Cannot store the parser model in {cache}" in refusal()


@pytest.mark.parametrize("damage", [os.remove, cut_short, overwrite_the_middle])
def test_a_damaged_cache_is_named_and_deleting_it_is_the_cure(release, cache, damage):
    damage(model_folder() / "tok2vec/model")
    message = refusal()
    assert f"{cache} is damaged" in message and "Delete that folder" in message
    shutil.rmtree(cache)
    assert model_folder() == cache


def test_an_empty_cache_folder_is_named(release, cache):
    cache.mkdir(parents=True)
    assert f"{cache} is damaged" in refusal()


@pytest.mark.parametrize("inside", ["", NAME, IN_THE_WHEEL])
def test_any_folder_of_the_unpacked_wheel_may_be_named(unpacked, inside):
    assert model_folder(str(unpacked / inside)) == unpacked / IN_THE_WHEEL


def test_a_folder_of_several_models_or_none_is_refused(saved, tmp_path):
    saved("models/small/config.cfg", "")
    saved("models/large/config.cfg", "")
    assert "several models" in refusal(tmp_path / "models")
    assert "no such folder" in refusal(tmp_path / "absent")
    assert "no config.cfg" in refusal(saved("notes/notes.txt", "").parent)


@pytest.mark.parametrize(
    "damage, name",
    [
        (cut_short, "config.cfg"),
        (cut_short, "parser/model"),
        (os.remove, "meta.json"),
        # spaCy loads a model that lacks any of these.
        (os.remove, "lemmatizer/lookups/lookups.bin"),
        (os.remove, "vocab/lookups.bin"),
    ],
)
def test_a_half_unpacked_model_is_named(unpacked, damage, name):
    damage(unpacked / IN_THE_WHEEL / name)
    message = refusal(unpacked)
    assert f"{SETTING}: {unpacked} does not hold a whole spaCy model" in message and "Unpack" in message


@pytest.mark.parametrize("processes", ["1", "2"])
def test_build_reports_a_damaged_model_without_a_traceback(command, unpacked, saved, processes):
    cut_short(unpacked / IN_THE_WHEEL / "tagger/model")
    page = saved("Zig.txt", "Zig is a language.")
    built = command("build", page, ONTOLOGY_BUILDER_PROCESSES=processes, **{SETTING: str(unpacked)})
    assert built.returncode == 1
    assert built.stderr.count(f"error: {SETTING}: {unpacked} ") == 1
    assert "Traceback" not in built.stderr
