import pytest

from relations.models import Hold, Status
from tests.support.curating import build, term, text_of, triple

pytestmark = pytest.mark.django_db(transaction=True)

HEAD = """
@prefix : <https://acme.example/it#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<https://acme.example/it> a owl:Ontology .
"""
CLASSES = ':a a owl:Class ; rdfs:label "gizmo" . :b a owl:Class ; rdfs:label "doodad" .'
SCRIPT = """:f a owl:Class ; rdfs:label "file format" .
:m a owl:Class ; rdfs:label "MATLAB script" ; skos:altLabel "MATLAB", "m-file" ; rdfs:subClassOf :f ."""


@pytest.mark.parametrize("core", ["--default", "--off"])
@pytest.mark.parametrize("axiom", [":a owl:disjointWith :b .", "[] a owl:AllDisjointClasses ; owl:members (:a :b) ."])
def test_the_machine_breaks_no_imported_disjointness(run, saved, exported, axiom, core):
    run("core", core)
    build("Zig", ("Zig", "isa", "gizmo", 0.999), ("Zig", "isa", "doodad", 0.99), ("gizmo", "isa", "doodad", 0.999))
    build("Tarn", ("Tarn", "isa", "doodad", 0.999))
    before = exported()
    run("import-ontology", saved("theirs.ttl", HEAD + CLASSES + axiom))
    assert triple("Zig", "isa", "gizmo").status == Status.AUTO_ACCEPTED
    assert triple("Zig", "isa", "doodad").hold == triple("gizmo", "isa", "doodad").hold == Hold.DISJOINT
    assert "owl:disjointWith <https://acme.example/it#" in exported()
    run("import-ontology", "--remove", "https://acme.example/it")
    assert exported() == before


@pytest.mark.parametrize("order", [1, -1])
def test_a_synonym_joins_no_page_of_another_kind(run, saved, order):
    steps = [
        lambda: run("import-ontology", saved("theirs.ttl", HEAD + SCRIPT)),
        lambda: run("build", saved("MATLAB.txt", "MATLAB is a programming language.")),
    ]
    for step in steps[::order]:
        step()
    assert triple("MATLAB", "isa", "programming language").subject != term("MATLAB script")


def test_an_import_says_what_it_ignored(run, saved):
    more = """:partOf rdfs:label "part of" . :a :partOf :b ; owl:equivalentClass :b .
    :b rdfs:subClassOf [ owl:onProperty :partOf ; owl:someValuesFrom :a ] . :c a owl:Class ; owl:deprecated true ."""
    said = run("import-ontology", saved("theirs.ttl", HEAD + CLASSES + more))
    assert "Ignored: 1 deprecated term, 2 uses of “part of”, 1 use of “equivalentClass”." in said


def test_the_export_page_warns_of_what_will_be_left_out(run, saved, as_admin):
    assert "must leave something out" not in text_of(as_admin.get("/manage/export/"))
    run("import-ontology", saved("theirs.ttl", HEAD + CLASSES + ":a rdfs:subClassOf :b . :b rdfs:subClassOf :a ."))
    assert "must leave something out" in text_of(as_admin.get("/manage/export/"))


def test_a_class_that_an_import_gives_no_parent_keeps_its_place_and_its_axioms(run, saved, exported):
    build("Zig", ("Zig", "isa", "compiler", 0.999))
    theirs = ':c a owl:Class ; rdfs:label "compiler" . :a owl:disjointWith :b , :c .'
    run("import-ontology", saved("theirs.ttl", HEAD + CLASSES + theirs))
    assert triple("compiler", "isa", "programming tool").status == Status.AUTO_ACCEPTED
    assert exported(".nt").count("#disjointWith> <https://acme.example/it#") == 2
