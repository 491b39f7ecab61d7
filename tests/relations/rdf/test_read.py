import gzip
import http.server
import json
import threading

import pytest
from rdflib import OWL, RDF, RDFS, Graph, Namespace, URIRef

from ontology_builder.cli import main
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.imports import add_ontology, remove_ontology
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.models import Document, Evidence, ImportedOntology, Status, Term, Triple
from relations.ontology.deciders import Deciders
from relations.rdf.read.contents import outside_ontology
from relations.rdf.read.syntaxes import NO_BASE, read_statements
from relations.rdf.write.files import export_file
from relations.terms.editing import merge
from review.curation.terms import edit
from tests.support.needs import need_owl_api
from tests.support.ontologies import IT, OB, ONTOLOGY, exported, graph_of, small_ontology, state
from tests.support.owl_judges import check_owl

pytestmark = pytest.mark.usefixtures("no_core")

ACME = Namespace("https://acme.test/it#")
HEAD = """
@prefix : <https://acme.test/it#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
NAMED = HEAD + "<https://acme.test/it> a owl:Ontology .\n"
SOFTWARE = """
:Software a owl:Class ; rdfs:subClassOf owl:Thing .
:C7 a owl:Class ; rdfs:label "Webbrowser"@de, "Web Browser"@en ; skos:altLabel "internet browser" ;
    rdfs:comment "Shows pages." ; rdfs:subClassOf :Software,
    [ a owl:Restriction ; owl:onProperty :used_for ; owl:someValuesFrom :WebSurfing ] .
:WebSurfing a owl:Class . :used_for a owl:ObjectProperty .
:Firefox a owl:NamedIndividual, :C7 .
:Old a owl:Class ; owl:deprecated true .
"""
XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF [%s]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">%s</rdf:RDF>"""
LABELLED = '<owl:Class rdf:about="https://acme.test/it#A"><rdfs:label>%s</rdfs:label></owl:Class>'
BOMB = '<!ENTITY e0 "boom">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.fixture
def file(tmp_path):
    def write(content, name="acme.owl"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def grow(file):
    def run(content, iri=""):
        message = str(add_ontology(None, file(content), iri, Progress()))
        settle()
        return message

    return run


def read(path):
    return outside_ontology(read_statements(path, NO_BASE))


def test_terms_and_facts_are_read_from_owl(file):
    ontology = read(file(NAMED + SOFTWARE))
    assert ontology.iri == "https://acme.test/it"
    assert [term[1:] for term in ontology.terms] == [
        ("Web Browser", "class", ["internet browser"], "Shows pages."),
        ("Firefox", "individual", [], ""),
        ("Software", "class", [], ""),
        ("Web Surfing", "class", [], ""),
    ]
    assert [(s.removeprefix(ACME), r, o.removeprefix(ACME)) for s, r, o in ontology.facts] == [
        ("C7", "isa", "Software"),
        ("C7", "usedFor", "WebSurfing"),
        ("Firefox", "isa", "C7"),
    ]


def test_skos_and_defined_classes_give_isa_links(file):
    skos = ":s a skos:ConceptScheme . :a skos:broader :b . :c skos:narrower :b . :d a owl:Class . "
    ontology = read(file(HEAD + skos + ":e a owl:Class ; owl:equivalentClass [ owl:intersectionOf (:d :a) ] ."))
    assert ontology.iri == f"{ACME}s"
    assert [s[-1] + o[-1] for s, _, o in ontology.facts] == ["ab", "bc", "ea", "ed"]


@pytest.mark.parametrize("syntax", ["xml", "pretty-xml", "turtle", "nt", "json-ld"])
def test_every_syntax_and_encoding_reads_the_same(file, syntax):
    source = NAMED + SOFTWARE + ':Café a owl:Class ; rdfs:label "café" .'
    expected, text = read(file(source)), Graph().parse(data=source).serialize(format=syntax)
    saved = [text, text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig"), gzip.compress(text.encode())]
    assert [read(file(content)) for content in saved] == [expected] * len(saved)


def test_entities_that_abbreviate_are_expanded(file):
    content = XML % ('<!ENTITY it "https://acme.test/it#">', '<owl:Class rdf:about="&it;A"/>')
    assert read(file(content)).terms[0].iri == f"{ACME}A"


@pytest.mark.parametrize("import_first", [True, False])
def test_imported_terms_keep_their_iris_and_known_facts_are_not_asked(grow, import_first):
    if import_first:
        grow(NAMED + SOFTWARE)
    known = [state("Firefox", "Firefox", "isa", "web browsers"), state("Notes", "web browser", "isa", "software")]
    state("Lynx", "Lynx", "isa", "web browser", score=1.0)
    grow(NAMED + SOFTWARE)
    assert {(each.status, Deciders().of(each)) for each in Triple.objects.filter(pk__in=[t.pk for t in known])} == {
        (Status.ACCEPTED, "imported from https://acme.test/it")
    }
    alone, graph = graph_of(), graph_of(link_imports=True)
    assert OWL.imports not in set(alone.predicates()) and (ACME.WebSurfing, None, None) in alone
    assert (ONTOLOGY, OWL.imports, URIRef("https://acme.test/it")) in graph
    assert (IT.Lynx, RDF.type, ACME.C7) in graph
    assert (ACME.WebSurfing, None, None) not in graph  # no page states that fact, so it stays in the import
    assert Evidence.objects.exclude(known_from="").count() == 3


@pytest.mark.parametrize("import_first", [True, False])
def test_a_page_with_a_qualified_title_is_the_imported_term(grow, import_first):
    source = NAMED + ":ProgrammingLanguage a owl:Class . :Python a :ProgrammingLanguage ."
    if import_first:
        grow(source)
    triple = state("Python (programming language)", "Python", "isa", "programming language")
    grow(source)
    triple.refresh_from_db()
    assert (triple.subject.imported_iri, triple.status) == (f"{ACME}Python", Status.ACCEPTED)


def test_an_alias_leads_to_the_imported_term(grow):
    grow(NAMED + SOFTWARE)
    term = state("Lynx", "Lynx", "isa", "internet browser").object
    assert (term.imported_iri, term.definition) == (f"{ACME}C7", "Shows pages.")
    assert "internet browser" in term.aliases


def test_lookalikes_stay_apart(grow):
    window, kind = (state("Notes", "frame", "isa", name).object for name in ("window", "type"))
    labels = ["Windows", "simple type", "Java", "Java", "Database", "Databases", "C", "C++"]
    grow(NAMED + "".join(f':T{n} a owl:Class ; rdfs:label "{label}" .' for n, label in enumerate(labels)))
    imported = Term.objects.exclude(imported_iri="").order_by("imported_iri")
    assert [term.label for term in imported] == labels
    assert not {window, kind} & set(imported)


@pytest.mark.parametrize("import_first", [True, False])
def test_the_machine_cannot_reverse_an_imported_link_until_it_is_removed(grow, import_first):
    if import_first:
        grow(NAMED + ":wug rdfs:subClassOf :dax .")
    reverse = Triple.objects.filter(pk=state("Notes", "dax", "isa", "wug", score=1.0).pk)
    if not import_first:
        grow(NAMED + ":wug rdfs:subClassOf :dax .")
    assert reverse.get().status == Status.MOOT
    main(["import-ontology", "--remove", "https://acme.test/it"])
    assert reverse.get().status == Status.AUTO_ACCEPTED


def test_a_link_to_what_an_import_makes_an_individual_is_held(grow):
    link = state("Notes", "Debian", "isa", "Linux", score=1.0)
    assert link.status == Status.AUTO_ACCEPTED
    grow(NAMED + ":Linux a owl:NamedIndividual .")
    link.refresh_from_db()
    assert link.status == Status.QUEUED


def test_a_term_that_absorbs_an_imported_one_takes_its_iri(grow):
    grow(NAMED + SOFTWARE)
    ours = state("Lynx", "Lynx", "isa", "surfer", score=1.0).object
    merge(Term.objects.get(label="Web Browser"), ours)
    settle()
    assert (IT.Lynx, RDF.type, ACME.C7) in graph_of()


def test_a_fact_that_a_new_version_drops_is_asked_after_all(grow):
    grow(NAMED + SOFTWARE)
    triple = state("Firefox", "Firefox", "isa", "web browser")
    grow(NAMED + SOFTWARE.replace("owl:NamedIndividual, :C7", "owl:NamedIndividual"))
    triple.refresh_from_db()
    assert triple.status == Status.QUEUED


def test_an_import_can_be_removed(file, capsys):
    state("Lynx", "Lynx", "isa", "web browser", score=1.0)
    assert main(["import-ontology", str(file(NAMED + SOFTWARE))]) == 0
    assert (
        capsys.readouterr().out
        == "Imported 4 terms and 3 facts from https://acme.test/it. Ignored: 1 deprecated term.\n"
    )
    assert main(["import-ontology", "--remove", "https://acme.test/it"]) == 0
    assert b"acme" not in exported(".nt")
    assert not Triple.objects.filter(status=Status.ACCEPTED).exists()


def test_an_ontology_with_no_iri_is_repeated_unless_given_one(grow):
    assert "exports will always repeat its facts" in grow(HEAD + SOFTWARE)
    graph = graph_of()
    assert (ACME.C7, RDFS.subClassOf, ACME.Software) in graph
    assert OWL.imports not in set(graph.predicates())
    grow(HEAD + SOFTWARE, iri="https://acme.test/given")
    assert list(graph_of(link_imports=True).objects(None, OWL.imports)) == [URIRef("https://acme.test/given")]


def test_our_own_export_comes_back_whole_and_does_not_import_itself(grow):
    small_ontology()
    published, logic = exported(".owl"), graph_of(provenance=False)
    for model in (Evidence, Triple, Term, Document):
        model.objects.all().delete()
    grow(published)
    back = graph_of(provenance=False)
    assert OWL.imports not in set(back.predicates())
    assert Triple.objects.filter(status=Status.ACCEPTED).count() == 6
    assert set(back.subjects(RDF.type, OWL.Class)) == set(logic.subjects(RDF.type, OWL.Class)) - {OB.Purpose}


def test_the_owl_api_loads_an_export_with_its_import(grow, shared, tmp_path):
    need_owl_api()
    header = f"<{(tmp_path / 'acme.owl').as_uri()}> a owl:Ontology . skos:altLabel a owl:AnnotationProperty ."
    grow(HEAD + header + SOFTWARE)
    state("Lynx", "Lynx", "isa", "web browser", score=1.0)
    export_file(tmp_path / "it.owl")
    checked = check_owl(shared, tmp_path / "it.owl")
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_nothing_that_a_file_names_is_fetched(grow, file):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def handle(self):
            requests.append(self.client_address)

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url, private = f"http://127.0.0.1:{server.server_port}/x", file("private", "private.txt").as_uri()
        assert f"not fetched: {url}" in grow(NAMED + SOFTWARE + f"<https://acme.test/it> owl:imports <{url}> .")
        grow(XML % (f'<!ENTITY a SYSTEM "{url}"><!ENTITY b SYSTEM "{private}">', LABELLED % "x&a;&b;"))
        with pytest.raises(UserError, match="@context is a remote file"):
            grow(f'{{"@context": "{url}", "@id": "https://acme.test/it#A"}}')
        server.shutdown()
    assert requests == []
    assert Term.objects.get(imported_iri=ACME.A).label == "x"


BAD_FILES = {
    "the file is empty": "",
    "line 4: this is not valid Turtle": HEAD + ":A a owl:Class ; rdfs:label",
    "line 3: this is not valid XML": (XML % ("", LABELLED % "x"))[:-20],
    "not valid JSON-LD": '{"@id": ',
    "this is OWL/XML": '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>',
    "functional syntax": "# made by hand\nPrefix(:=<http://a/>)",
    "a web page": "<html>\n<body></body></html>",
    "no OWL class": NAMED,
    "such as <#A>, are relative": HEAD + "<#A> a owl:Class .",
    "entities expand past the limit": XML % (BOMB, LABELLED % "&e10;"),
    "nested more than 200": XML % ("", "<rdf:Description><rdfs:member>" * 500),
    "200 levels deep": '{"@graph":[' * 100_000,
    "over 1,000 keys": json.dumps({"@context": {f"t{n}": f"t{n + 1}:x" for n in range(50_000)}}),
    "triple terms": HEAD + ":a :b " + "<<( :a :b " * 100_000 + "1" + " )>>" * 100_000 + " .",
    "longer than the limit": HEAD + f":{'a' * 3000} a owl:Class .",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_named_and_changes_nothing(grow, cause):
    with pytest.raises(UserError, match=f"acme.owl.*{cause}"):
        grow(BAD_FILES[cause])
    assert not Term.objects.exists()
    assert not ImportedOntology.objects.exists()


def test_removing_an_import_brings_back_what_it_covered(grow, admin):
    state("Lynx", "Lynx", "isa", "web browser", score=1.0)
    edit(admin, Term.objects.get(label="web browser"), {"definition": "Our own words."})
    before = exported(".ttl")
    grow(f'{NAMED} :b a owl:Class ; rdfs:label "Web Browser" ; skos:altLabel "surfer" ; skos:definition "Theirs." .')
    assert b"Theirs." in exported(".ttl")
    remove_ontology(admin, "https://acme.test/it", Progress())
    assert exported(".ttl") == before


def test_labels_on_nodes_of_their_own_and_in_the_plural_are_read(grow):
    state("Lynx", "Lynx", "isa", "web browser", score=1.0)
    grow(f"""{NAMED} @prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
        :b a skos:Concept ; xl:prefLabel [ xl:literalForm "Web browsers"@en ] ;
            <http://www.geneontology.org/formats/oboInOwl#hasDefinition> [ rdfs:label "Theirs." ] .""")
    parent = Triple.objects.get(subject__label="Lynx").object
    assert (parent.imported_iri, parent.definition) == (str(ACME.b), "Theirs.")
