from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, BNode, Literal, URIRef
from rdflib.compare import isomorphic

from relations.lib.errors import UserError
from relations.models import Document, Evidence, Term, Triple
from relations.rdf.metadata import Metadata
from relations.rdf.write.contents import Style
from relations.rdf.write.files import SUFFIXES
from tests.support.factories import make_term, make_triple
from tests.support.ontologies import (
    IT,
    OB,
    READERS,
    awkward_ontology,
    exported,
    fact,
    graph_of,
    judged,
    small_ontology,
    state_again,
)
from tests.support.owl_judges import robot_errors

pytestmark = pytest.mark.usefixtures("no_core")


def restrictions(graph, subject, predicate):
    nodes = (node for node in graph.objects(subject, predicate) if isinstance(node, BNode))
    fillers = (OWL.someValuesFrom, OWL.hasValue)
    return {
        (graph.value(node, OWL.onProperty), kind, filler)
        for node in nodes
        for kind in fillers
        for filler in graph.objects(node, kind)
    }


def test_each_pair_of_kinds_gets_its_own_axiom():
    small_ontology()
    graph = graph_of()
    assert (IT.web_browser, RDFS.subClassOf, IT.application) in graph
    assert (IT.Firefox, RDF.type, IT.web_browser) in graph
    assert (IT.Mozilla, OB.produces, IT.Firefox) in graph
    assert restrictions(graph, IT.web_browser, RDFS.subClassOf) == {(OB.usedFor, OWL.someValuesFrom, IT.viewing_pages)}
    assert restrictions(graph, IT.Firefox, RDF.type) == {(OB.provides, OWL.someValuesFrom, IT.tab)}
    assert restrictions(graph, IT.layout_engine, RDFS.subClassOf) == {(OB.provides, OWL.hasValue, IT.Gecko)}
    assert (IT.viewing_pages, RDFS.subClassOf, OB.Purpose) in graph


def test_a_long_description_is_no_root_unless_it_has_a_page():
    make_term("directed acyclic word graph", url="https://example.org/wiki/DAWG")
    for feature in ("very fast cold start", "directed acyclic word graph", "tab"):
        make_triple("editor", "provides", feature, 0.99)
    assert set(graph_of().subjects(RDFS.subClassOf, OB.Description)) == {IT.very_fast_cold_start}


def test_a_term_carries_its_names_definition_and_page():
    small_ontology()
    assert set(graph_of().predicate_objects(IT.web_browser)) >= {
        (RDFS.label, Literal("web browser", lang="en")),
        (SKOS.altLabel, Literal("browser", lang="en")),
        (SKOS.definition, Literal("It shows pages.", lang="en")),
        (RDFS.seeAlso, URIRef("https://example.org/Web%20browser")),
    }


def test_provenance_quotes_the_best_page_and_names_who_decided(annotator):
    triple = judged(annotator, "gzip", "usedFor", "compression")
    state_again(triple, "Weaker", score=0.2)
    state_again(triple, "Denial", score=0.9, doubt="negated")
    state_again(triple, "Excluded", score=0.9)
    Document.objects.filter(title="Excluded").update(excluded=True)
    graph = graph_of()
    (axiom,) = graph.subjects(RDF.type, OWL.Axiom)
    assert set(graph.predicate_objects(axiom)) == {
        (RDF.type, OWL.Axiom),
        (OWL.annotatedSource, IT.gzip),
        (OWL.annotatedProperty, RDFS.subClassOf),
        (OWL.annotatedTarget, graph.value(IT.gzip, RDFS.subClassOf)),
        (DCTERMS.source, URIRef("https://en.wikipedia.org/wiki/gzip")),
        (OB.page, Literal("gzip")),
        (OB.sentence, Literal("gzip usedFor compression.")),
        (OB.alsoStatedIn, URIRef("https://example.org/Weaker")),
        (OB.proposedBy, Literal("patterns")),
        (OB.score, Literal(Decimal("0.400"))),
        (OB.status, Literal("accepted")),
        (OB.decidedBy, Literal("ann")),
    }


def test_only_accepted_triples_are_exported(annotator):
    fact("a", "isa", "automatic")
    fact("a", "isa", "queued", score=0.4)
    judged(annotator, "a", "isa", "approved")
    judged(annotator, "a", "isa", "refused", "reject", score=1.0)
    assert set(graph_of().objects(IT.a, RDFS.subClassOf)) == {IT.automatic, IT.approved}
    assert set(graph_of(people_only=True).subjects(RDF.type, OWL.Class)) == {IT.a, IT.approved}


@pytest.mark.parametrize("style", Style)
def test_without_provenance_no_sentence_or_decider_is_left(style):
    small_ontology()
    graph = graph_of(style=style, provenance=False)
    assert not {OWL.annotatedSource, OB.sentence, OB.decidedBy} & set(graph.predicates())


def test_plain_triples_have_no_restrictions():
    small_ontology()
    graph = graph_of(style=Style.PLAIN, provenance=False)
    assert (IT.web_browser, OB.usedFor, IT.viewing_pages) in graph
    assert not any(isinstance(node, BNode) for node in graph.all_nodes())


def test_skos_has_broader_and_top_concepts():
    small_ontology()
    graph = graph_of(style=Style.SKOS)
    assert set(graph.subject_objects(SKOS.broader)) == {(IT.Firefox, IT.web_browser), (IT.web_browser, IT.application)}
    assert graph.value(IT.Firefox, SKOS.prefLabel) == Literal("Firefox", lang="en")
    assert (IT.Firefox, OB.provides, IT.tab) in graph
    assert (IT.application, SKOS.topConceptOf, OB.scheme) in graph
    assert not graph.value(IT.web_browser, SKOS.topConceptOf)


def test_every_syntax_holds_the_same_graph_for_awkward_names():
    awkward_ontology()
    first, *others = (graph_of(suffix) for suffix in READERS)
    assert all(isomorphic(first, other) for other in others)
    assert {".NET", "TCP/IP", "<b>&amp;]]>", "two lines", "数据库"} <= set(map(str, first.objects(None, RDFS.label)))
    assert robot_errors(first) == []


def test_xml_holds_a_member_of_classes_whose_iris_end_in_no_xml_name():
    small_ontology()
    for number in ("386", "486"):
        fact("Firefox", "isa", number)
    assert isomorphic(graph_of(".owl"), graph_of(".nt"))


@settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.text(st.characters(min_codepoint=1, codec="utf-8"), max_size=8), min_size=3, max_size=3))
def test_any_text_gives_readable_xml_with_proper_labels(texts):
    triple = Triple.objects.first() or fact("a", "isa", "b")
    Term.objects.update(label=texts[0], aliases=texts, definition=texts[1], url="http://example.org/" + texts[2])
    triple.evidence.update(sentence=texts[2])
    assert robot_errors(graph_of(".owl")) == []


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_order_of_arrival_does_not_change_the_bytes(suffix):
    def build(order):
        for name in ["b", "A", "é", "a b"][::order]:
            fact(name, "usedFor", "x")
        triple = Triple.objects.get(subject__label="b")
        for title in ["One", "Two"][::order]:
            state_again(triple, title)
        written = exported(suffix)
        for model in (Evidence, Triple, Term, Document):
            model.objects.all().delete()
        return written

    assert build(1) == build(-1)


@pytest.mark.parametrize("provenance", [True, False])
@pytest.mark.parametrize("suffix", [".owl", ".ttl", ".nt", ".jsonld", ".csv"])
def test_a_new_fact_only_adds_lines(suffix, provenance):
    small_ontology()
    of_classes = [("web browser", "isa", "client"), ("web browser", "provides", "tab"), ("zz", "isa", "zzz")]
    for new in [*of_classes, ("Firefox", "isa", "client")]:
        before = Counter(exported(suffix, provenance=provenance).splitlines())
        fact(*new)
        after = Counter(exported(suffix, provenance=provenance).splitlines())
        assert not before - after
        assert 0 < (after - before).total() < 30


def test_a_rename_keeps_the_iri():
    fact("gzip", "isa", "program")
    Term.objects.filter(label="gzip").update(label="GNU zip")
    assert str(graph_of().value(IT.gzip, RDFS.label)) == "GNU zip"


@pytest.mark.parametrize(
    ("given_iri", "term"),
    [("https://acme.test/it", "https://acme.test/it#a"), ("https://acme.test/it/", "https://acme.test/it/a")],
)
def test_base_iri_and_metadata_can_be_chosen(given_iri, term):
    fact("a", "isa", "b")
    graph = graph_of(".owl", Metadata().changed(base_iri=given_iri, title="Acme <IT>", license="Internal use"))
    assert (URIRef(term), RDF.type, OWL.Class) in graph
    assert str(graph.value(URIRef("https://acme.test/it"), DCTERMS.title)) == "Acme <IT>"
    assert graph.value(URIRef("https://acme.test/it"), DCTERMS.license) == Literal("Internal use")


@pytest.mark.parametrize("iri", ["", "it", "http://a b/", "http://a/#b#", "http://", "http://www.w3.org/2002/07/owl#"])
def test_a_bad_base_iri_is_refused(iri):
    with pytest.raises(UserError, match="base IRI"):
        Metadata().changed(base_iri=iri)
