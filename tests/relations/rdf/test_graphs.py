import csv
import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from review.curation import terms
from tests.support.curating import term
from tests.support.databases import build_databases

BASE = "https://example.org/it-ontology#"
AWKWARD = '=<A & "B">, C'


@pytest.fixture(autouse=True)
def databases(no_core, admin):
    build_databases()
    terms.edit(admin, term("Acme"), {"label": AWKWARD})


def test_a_table_ends_with_each_terms_iri_and_kind(exported):
    row = next(row for row in map(json.loads, exported(".jsonl").splitlines()) if row["subject"] == "Beta")
    assert list(row.items())[-5:] == [
        ("source", "https://wiki.example/Beta"),
        ("subject_iri", f"{BASE}Beta"),
        ("subject_kind", "individual"),
        ("object_iri", f"{BASE}store"),
        ("object_kind", "class"),
    ]


def test_graphml_and_neo4j_hold_the_same_graph(run, exported, tmp_path):
    document = ElementTree.fromstring(exported(".graphml"))
    labels = {node.get("id"): node.find("*[@key='label']").text for node in document.iterfind(".//{*}node")}
    edges = {
        (it.get("source"), it.find("*[@key='relation']").text, it.get("target"))
        for it in document.iterfind(".//{*}edge")
    }
    assert labels[f"{BASE}Acme"] == AWKWARD and (f"{BASE}Acme", "produces", f"{BASE}Alpha") in edges
    assert {end for source, _, target in edges for end in (source, target)} == labels.keys()

    run("export", path := tmp_path / "neo4j.zip")
    with zipfile.ZipFile(path) as archive:
        nodes, links = (csv.DictReader(io.StringIO(archive.read(name).decode())) for name in ("nodes.csv", "edges.csv"))
    assert {row["iri:ID"]: row["label"] for row in nodes} == labels
    assert {(row[":START_ID"], row[":TYPE"], row[":END_ID"]) for row in links} == edges
