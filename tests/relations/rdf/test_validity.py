import io

import pytest
from rdflib import RDFS, Graph

from relations.models import Term
from relations.rdf.releases import export_release, make_release
from relations.rdf.write.contents import Options, Style
from relations.rdf.write.files import export, export_file
from tests.support.needs import need_owl_api, need_program
from tests.support.ontologies import IT, OB, awkward_ontology, exported, fact, graph_of, judged, small_ontology
from tests.support.owl_judges import check_owl, equivalences, is_consistent, robot_errors

pytestmark = pytest.mark.usefixtures("no_core")


def left_out():
    return export(io.BytesIO(), ".nt").left_out


@pytest.fixture
def troubled(annotator):
    """Everything that could spoil an export, at once."""
    small_ontology()
    awkward_ontology()
    for child, parent in ["ab", "bc", "ca", "dd", ("a", "Firefox")]:
        judged(annotator, child, "isa", parent)
    make_release("1")
    Term.objects.filter(label="tab").update(label="application")
    Term.objects.filter(label="Gecko").update(blocked=True)


def test_a_cycle_loses_its_weakest_link_and_the_file_says_so(annotator):
    judged(annotator, "a", "isa", "b", score=0.2)
    fact("b", "isa", "c")
    judged(annotator, "c", "isa", "a", score=0.4)
    note = "“b is a c”: it closes an isa cycle, which would make all its classes equivalent"
    graph = graph_of()
    assert set(graph.subject_objects(RDFS.subClassOf)) == {(IT.a, IT.b), (IT.c, IT.a)}
    assert left_out() == list(map(str, graph.objects(None, OB.leftOut))) == [note]


def test_conflicts_loops_and_blocked_terms_are_left_out(annotator):
    for subject, object in [("a", "Linux"), ("b", "b"), ("junk", "c")]:
        judged(annotator, subject, "isa", object)
    Term.objects.filter(label="Linux").update(kind=Term.Kind.INDIVIDUAL)
    Term.objects.filter(label="junk").update(blocked=True)
    assert left_out() == [
        "“a is a Linux”: “Linux” is an individual, and only a class has members",
        "“b is a b”: both ends are the same term",
        "“junk is a c”: the term “junk” is blocked",
    ]
    assert not graph_of().value(IT.a, RDFS.label)
    assert b"junk" not in exported(".nt")


def test_equal_labels_are_numbered():
    fact("Java", "isa", "Java2")
    fact("Java_island", "isa", "Java2")
    Term.objects.filter(slug="Java_island").update(label="Java")
    Term.objects.filter(slug="Java2").update(label="Java (2)")
    graph = graph_of()
    labels = [str(graph.value(IT[slug], RDFS.label)) for slug in ("Java", "Java2", "Java_island")]
    assert labels == ["Java", "Java (2)", "Java (3)"]


@pytest.mark.parametrize(("suffix", "style"), [(".ttl", Style.OWL), (".owl", Style.PLAIN), (".ttl", Style.SKOS)])
def test_the_owl_api_finds_a_troubled_ontology_in_the_el_profile(troubled, shared, tmp_path, suffix, style):
    need_owl_api()
    path = tmp_path / f"it{suffix}"
    export_file(path, Options(style))
    checked = check_owl(shared, path)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_a_troubled_release_satisfies_the_owl_api_hermit_and_robot(troubled, shared, tmp_path):
    need_owl_api()
    release, report = make_release("2")
    export_release(release, tmp_path / "it.owl")
    checked = check_owl(shared, tmp_path / "it.owl")
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert f" {report.facts + 1} logical axioms" in checked.stdout  # and one puts a purpose under its class
    assert is_consistent(tmp_path / "it.owl")
    assert equivalences(tmp_path / "it.owl") == []
    assert robot_errors(graph_of()) == []


def test_hermit_would_notice_a_cycle(tmp_path):
    need_program("java")
    graph = Graph()
    for child, parent in [(IT.a, IT.b), (IT.b, IT.a)]:
        graph.add((child, RDFS.subClassOf, parent))
    graph.serialize(tmp_path / "cycle.owl", format="xml")
    assert len(equivalences(tmp_path / "cycle.owl")) == 1
