"""The manual's examples, run as a user would run them."""

import json
import os
import re
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from SPARQLWrapper import BASIC, JSON, POST, POSTDIRECTLY, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import QueryBadFormed, Unauthorized

from ontology_builder import UserError, Workspace
from tests.support.pages import write_pages
from tests.support.processes import ROOT, wait_until

pytestmark = pytest.mark.system
PAGE = {"title": "Zed", "text": "Zed is a text editor written in Rust. It was developed in Berlin."}


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / name).read_text(encoding="utf-8"), re.DOTALL)


def script_output(script, folder, **environment):
    (folder / "example.py").write_text(script, encoding="utf-8")
    ours = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    line = [sys.executable, "example.py"]
    result = subprocess.run(line, cwd=folder, env=ours | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_python_examples_print_what_the_manual_says(tmp_path, empty_home):
    shutil.copytree(empty_home, tmp_path / "editors")
    unused = {"ONTOLOGY_BUILDER_HOME": str(tmp_path / "unused"), "DATABASE_URL": "postgres:///the callers own"}
    output = script_output("\n".join(examples("python.md", "python")), tmp_path, **unused)
    assert output == "".join(examples("python.md", "text"))
    assert "writtenIn" in (tmp_path / "editors.ttl").read_text() and not (tmp_path / "unused").exists()


def test_a_workspace_explains_bad_calls_and_goes_on(workspace, tmp_path):
    with Workspace(workspace.home) as opened:
        for call, cause in (
            (lambda: opened.build(tmp_path / "missing.txt"), "missing.txt"),
            (lambda: opened.triples("liked"), "is no status"),
            (lambda: opened.judge({7: "accept"}, "ann"), "no triple with the id 7"),
            (lambda: opened.add_relation("own", patterns="X use Y"), "a list of texts"),
            (lambda: opened.export(tmp_path / "out.doc"), "Cannot export as .doc"),
        ):
            with pytest.raises(UserError, match=cause):
                call()
        assert opened.triples() == []


class Model(BaseHTTPRequestHandler):
    """Stands in for a language model that knows Berlin to be no programming language."""

    def do_POST(self):
        prompt = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
        answer = "No." if "Claim: Zed is written in Berlin" in prompt else "Yes."
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": answer}}]}).encode())


def test_the_example_script_and_a_sparql_client_against_a_real_server(workspace, tmp_path):
    opened = Workspace(workspace.home)

    def scores():
        return {each.object: each.score for each in opened.triples("queued", "writtenIn")}

    opened.add_relation("writtenIn")
    opened.build(write_pages(tmp_path / "pages.jsonl", [PAGE]))
    workspace.output("adduser", "ada", "--admin")
    token, before = workspace.output("token", "add", "ada", "script").strip(), scores()
    with workspace.serving() as server, HTTPServer(("127.0.0.1", 0), Model) as model:
        Thread(target=model.serve_forever, daemon=True).start()
        settings = {"ONTOLOGY_URL": server, "ONTOLOGY_TOKEN": token}
        script = (ROOT / "examples" / "second_opinion.py").read_text()
        script_output(script, tmp_path, MODEL_URL=f"http://127.0.0.1:{model.server_port}", MODEL="m:1", **settings)
        model.shutdown()
        wait_until(lambda: scores()["Berlin"] < before["Berlin"], 60)
        assert scores()["Rust"] == before["Rust"]

        assert script_output(*examples("sparql.md", "python"), tmp_path, **settings) == "Zed\n"
        client = SPARQLWrapper(f"{server}/api/sparql", returnFormat=JSON)
        client.setQuery("ASK { :Zed a/rdfs:subClassOf* :software }")
        with pytest.raises(Unauthorized):
            client.query()
        client.setHTTPAuth(BASIC)
        client.setCredentials("ada", token)
        client.setMethod(POST)
        assert client.queryAndConvert()["boolean"]
        client.setRequestMethod(POSTDIRECTLY)
        assert client.queryAndConvert()["boolean"]
        client.setQuery("INSERT DATA { :a :b :c }")
        with pytest.raises(QueryBadFormed, match="only read"):
            client.query()
    opened.close()
