import io

import pytest
from rdflib import DCTERMS, OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.compare import isomorphic

from ontology_builder.cli import main
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.models import Release, Term, Triple
from relations.rdf.releases import changes_in, make_release, write_release
from relations.rdf.write.contents import Options
from relations.terms.editing import merge, unmerge
from review.decisions.votes import cast
from review.models import Change
from tests.support.ontologies import IT, ONTOLOGY, READERS, awkward_ontology, fact, graph_of, small_ontology, state
from tests.support.owl_judges import robot_errors

pytestmark = pytest.mark.usefixtures("no_core")


def frozen(name, suffix=".nt"):
    file = io.BytesIO()
    write_release(Release.objects.get(name=name), file, suffix)
    return file.getvalue()


def merged(loser, winner):
    moves = merge(Term.objects.get(label=loser), Term.objects.get(label=winner))
    settle()
    return moves


@pytest.mark.parametrize("suffix", READERS)
def test_a_release_is_the_export_with_a_version(suffix):
    awkward_ontology()
    make_release("1.0")
    expected = graph_of()
    expected.add((ONTOLOGY, OWL.versionIRI, URIRef("https://example.org/it-ontology/releases/1.0")))
    expected.add((ONTOLOGY, OWL.versionInfo, Literal("1.0")))
    assert isomorphic(Graph().parse(data=frozen("1.0", suffix), format=READERS[suffix]), expected)


def test_later_changes_leave_a_release_as_it_was():
    small_ontology()
    make_release("1.0")
    published = frozen("1.0", ".owl")
    fact("Lynx", "isa", "web browser")
    merged("tab", "application")
    assert frozen("1.0", ".owl") == published


def test_a_release_lists_what_changed_since_the_last(annotator):
    for name in ("emacs", "vi", "ed", "edlin"):
        fact(name, "isa", "program")
    make_release("1")
    fact("nano", "isa", "program")
    cast(annotator, Triple.objects.get(subject__label="edlin"), "reject")
    merged("ed", "vi")
    Term.objects.filter(label="emacs").update(label="Emacs", kind="individual", definition="It edits.")
    release, _ = make_release("2")
    assert changes_in(release).sections() == [
        ("1 fact added", ["nano is a program"]),
        ("1 fact removed", ["edlin is a program"]),
        ("1 term added", ["nano"]),
        ("1 term removed", ["edlin"]),
        ("1 term merged", ["ed → vi"]),
        ("1 term renamed", ["emacs → Emacs"]),
        ("1 term reclassified", ["Emacs is now an individual"]),
        ("1 term redefined", ["Emacs: It edits."]),
    ]
    assert make_release("3")[0].summary == "no changes"


def test_a_released_iri_that_is_merged_away_names_its_final_replacement():
    for name in ("a", "b", "c"):
        fact(name, "isa", "letter")
    make_release("1")
    fact("unreleased", "isa", "letter")
    for loser, winner in [("a", "b"), ("b", "c"), ("unreleased", "c")]:
        merged(loser, winner)
    graph = graph_of()
    assert set(graph.subject_objects(DCTERMS.isReplacedBy)) == {(IT.a, IT.c), (IT.b, IT.c)}
    assert set(graph.subjects(OWL.deprecated, Literal(True))) == {IT.a, IT.b}
    assert (IT.a, RDF.type, OWL.Class) in graph
    assert not graph.value(IT.a, RDFS.subClassOf)
    assert robot_errors(graph) == []


def test_undoing_the_merge_revives_the_iri():
    state("Notes", "editor", "isa", "program", score=1.0)
    state("Notes", "compiler", "isa", "program", score=1.0)
    make_release("1")
    moves = merged("editor", "compiler")
    unmerge(Term.objects.get(label="editor"), moves)
    settle()
    graph = graph_of()
    assert (IT.editor, RDFS.subClassOf, IT.program) in graph
    assert OWL.deprecated not in set(graph.predicates())


def test_a_released_term_with_no_fact_left_stays_deprecated(annotator):
    fact("a", "isa", "letter")
    doomed = fact("b", "isa", "letter")
    make_release("1")
    cast(annotator, doomed, "reject")
    graph = graph_of()
    assert list(graph.subjects(OWL.deprecated)) == [IT.b]
    assert not graph.value(IT.b, DCTERMS.isReplacedBy)


def test_a_people_only_export_does_not_deprecate_what_the_machine_accepted():
    fact("a", "isa", "letter")
    make_release("1")
    assert not list(graph_of(people_only=True).subjects(RDF.type, OWL.Class))


def test_importing_our_own_release_deprecates_nothing(tmp_path):
    state("Notes", "editor", "isa", "program", score=1.0)
    make_release("1")
    (tmp_path / "ours.nt").write_bytes(frozen("1"))
    assert main(["import-ontology", str(tmp_path / "ours.nt")]) == 0
    assert set(graph_of().subjects(RDF.type, OWL.Class)) == {IT.editor, IT.program}


def test_later_exports_use_the_base_iri_of_the_release():
    fact("a", "isa", "letter")
    main(["release", "1", "--base-iri", "https://acme.test/it#"])
    assert (URIRef("https://acme.test/it#a"), RDF.type, OWL.Class) in graph_of()


@pytest.mark.parametrize("name", ["", "a b", "../1", "1\n", "x" * 65, "V1"])
def test_a_bad_or_used_name_is_refused(name):
    fact("a", "isa", "b")
    make_release("v1")
    with pytest.raises(UserError, match="cannot name|already a release"):
        make_release(name)


def test_an_empty_ontology_is_not_released():
    with pytest.raises(UserError, match="nothing to release"):
        make_release("1")


def test_the_command_releases_lists_and_compares(tmp_path, capsys):
    fact("a", "isa", "b")
    assert main(["release", "1", "-o", str(tmp_path / "it.csv")]) == 1
    assert main(["release", "1", "-o", str(tmp_path / "first.ttl")]) == 0
    assert Change.objects.get(action="release").summary == "Released 1"
    fact("c", "isa", "b")
    capsys.readouterr()
    main(["release", "--changes"])
    assert capsys.readouterr().out == "1 fact added:\n  c is a b\n1 term added:\n  c\n"
    main(["release"])
    assert capsys.readouterr().out.endswith("\t1 fact added, 2 terms added\n")
    main(["export", str(tmp_path / "again.ttl"), "--release", "1"])
    assert (tmp_path / "again.ttl").read_bytes() == (tmp_path / "first.ttl").read_bytes()


def test_a_release_is_compared_with_the_last_of_its_kind(annotator):
    fact("Lynx", "isa", "browser")
    cast(annotator, fact("Vim", "isa", "editor"), "accept")
    make_release("1")
    make_release("1-checked", Options(people_only=True))
    assert make_release("2")[0].summary == "no changes"
