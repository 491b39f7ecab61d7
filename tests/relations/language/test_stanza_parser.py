"""The real loading path, with a tiny pipeline trained here. It tests loading and offsets, not quality."""

import hashlib
import json
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import platformdirs
import pytest

from relations.language import parsers
from relations.language.parsers import load_parser
from relations.lib.errors import UserError
from tests.support.needs import ROOT, need
from tests.support.treebank import CONSTRUCTIONS, conllu_of, rows_of, text_of, treebank_rows

KNOWN = [rows_of(notation) for notation in CONSTRUCTIONS.values()]
CREATED = "Git was created by Linus Torvalds ."


@pytest.fixture(scope="module")
def models(shared, tmp_path_factory):
    need(find_spec("stanza"), "the `stanza` extra")
    folder = tmp_path_factory.mktemp("stanza")
    real = [rows for rows in treebank_rows(shared / "ud" / "en_ewt-ud-dev.conllu.gz") if 5 <= len(rows) <= 10][:20]
    (folder / "train.conllu").write_text(conllu_of(real + KNOWN))
    line = [sys.executable, ROOT / "tests/support/tiny_stanza.py", folder / "train.conllu", folder]
    done = subprocess.run(line, capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stderr[-2000:]
    return folder


def test_sentences_keep_their_offsets_and_come_in_our_scheme(models):
    texts = [f"{text_of(KNOWN[0])}\n  {CREATED}", "", "Zoë’s café\u00a0isn't open."]
    parsed = load_parser("stanza", str(models)).parse(texts)
    for text, sentences in zip(texts, parsed, strict=True):
        tokens = [token for sentence in sentences for token in sentence]
        assert all(text[token.start : token.end] == token.text for token in tokens)
        assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())
    labels = ["nsubjpass", "auxpass", "ROOT", "agent", "compound", "pobj", "punct"]
    assert [token.dependency for token in parsed[0][-1]] == labels


@pytest.fixture
def mirror(models, tmp_path, monkeypatch):
    """An empty folder, served on loopback in place of Stanza's downloads; and an empty cache."""
    import stanza

    served, cache = tmp_path / "served", tmp_path / "cache"
    served.mkdir()
    cache.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        addresses = {"resources_url": address, "resources_version": "1", "model_url": address + "/{filename}"}
        monkeypatch.setattr(stanza, "download", partial(stanza.download, **addresses))
        monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: cache)
        yield served
        server.shutdown()


def test_models_are_fetched_once_and_a_failed_fetch_is_named(models, mirror):
    from relations.language.parsers.stanza_parser import PROCESSORS

    with pytest.raises(UserError, match="Cannot fetch Stanza's English models"):
        load_parser("stanza")
    index = {"packages": {"default": dict.fromkeys(PROCESSORS, "tiny")}}
    for name in PROCESSORS:
        (mirror / name).mkdir()
        model = shutil.copy(models / f"{name}.pt", mirror / name / "tiny.pt")
        index[name] = {"tiny": {"md5": hashlib.md5(model.read_bytes()).hexdigest()}}
    (mirror / "resources_1.json").write_text(json.dumps({"en": index}))
    load_parser("stanza")
    shutil.rmtree(mirror)
    [[sentence]] = load_parser("stanza").parse([CREATED])
    assert sentence[2].lemma == "create"


def test_a_build_with_stanza_finds_triples_and_auto_accepts_none(models, command, saved, tmp_path):
    stanza = {"ONTOLOGY_BUILDER_PARSER": "stanza", "ONTOLOGY_BUILDER_PARSER_MODEL": str(models)}
    built = command("build", saved("Git.txt", "\n".join(map(text_of, KNOWN))), **stanza)
    assert built.returncode == 0, built.stderr
    command("export", tmp_path / "all.jsonl", "--all", **stanza)
    rows = [json.loads(line) for line in (tmp_path / "all.jsonl").read_text().splitlines()]
    by_patterns = {(row["subject"], row["relation"], row["object"]) for row in rows if "patterns" in row["proposers"]}
    assert ("Linus Torvalds", "produces", "Git") in by_patterns
    assert {row["status"] for row in rows} == {"queued"}


def test_missing_and_damaged_models_are_named(models, tmp_path):
    with pytest.raises(UserError, match="holds neither"):
        load_parser("stanza", str(tmp_path))
    for model in models.glob("*.pt"):
        (tmp_path / model.name).write_bytes(model.read_bytes()[:100])
    with pytest.raises(UserError, match="cannot load its models"):
        load_parser("stanza", str(tmp_path))


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(parsers, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"pip install .*\[stanza\]"):
        load_parser("stanza")
