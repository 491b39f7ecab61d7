"""What a core does to the ontology, and choosing one."""

import pytest
from django.utils.html import escape
from rdflib import OWL, RDF, RDFS

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import extract
from ontology_builder.web.queue.cards import cards
from relations.models import Hold, Status, Triple
from relations.ontology.checks import findings
from relations.rdf.releases import changes_in, make_release
from relations.values.documents import SourceDocument
from review.curation import terms
from review.decisions.votes import cast, retract
from review.queue.grouping import Card
from tests.support.curating import HIGH, build, statuses, term, triple
from tests.support.ontologies import IT, graph_of
from tests.support.pages import store_pages

pytestmark = pytest.mark.django_db

OWN = """
@prefix : <https://acme.example/#> . @prefix it: <https://example.org/it-ontology/core#> .
@prefix core: <https://example.org/it-ontology/core/schema#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:biller a owl:Class ; rdfs:label "billing software" ; core:ending "invoicer" .
"""


def says(page, *claims):
    build(page, *((*claim, HIGH) for claim in claims))


def classes_of(node, **options):
    graph = graph_of(style="plain", **options)
    parents = [*graph.objects(node, RDF.type), *graph.objects(node, RDFS.subClassOf)]
    above = {each for parent in parents for each in graph.transitive_objects(parent, RDFS.subClassOf)}
    return {str(label) for each in above for label in graph.objects(each, RDFS.label)}


def test_a_wording_is_no_class_until_it_is_shared(exported):
    says("Lynx", ("Lynx", "isa", "pioneering web browser"))
    assert {"web browser", "software"} <= classes_of(IT.Lynx) and "pioneering web browser" not in classes_of(IT.Lynx)
    assert "Lynx is a pioneering web browser." in exported() and "pioneering web browser" in exported(".csv")
    assert "hardware" not in exported()
    says("Mosaic", ("Mosaic", "isa", "pioneering web browser"))
    assert "pioneering web browser" in classes_of(IT.Lynx)


def test_a_wording_that_a_person_accepted_is_a_class(annotator):
    says("Lynx", ("Lynx", "isa", "pioneering web browser"))
    cast(annotator, triple("Lynx", "isa", "pioneering web browser"), "accept")
    assert "pioneering web browser" in classes_of(IT.Lynx)


@pytest.mark.django_db(transaction=True)
def test_a_modifier_that_the_tagger_leaves_out_counts_while_its_statement_stands(annotator, as_annotator):
    text = "Tarn is an open-source relational database management system developed by Harrow Labs."
    store_pages([SourceDocument("Tarn", text)])
    extract(Progress())
    stated = triple("Tarn", "isa", "relational database management system")
    assert "open-source software" in classes_of(IT.Tarn)
    assert text in as_annotator.get("/ask/", {"relation": "isa", "term": "open-source software"}).text
    vote = cast(annotator, stated, "reject")
    assert "open-source software" not in classes_of(IT.Tarn)
    retract([vote.pk])
    assert "open-source software" in classes_of(IT.Tarn)


def test_a_wording_stays_if_it_is_all_that_a_page_says():
    says("Falcon", ("Falcon", "isa", "billing system"))
    assert "billing system" in classes_of(IT.Falcon)


def test_a_link_that_follows_from_others_is_left_out():
    says("Lynx", ("Lynx", "isa", "web browser"), ("Lynx", "isa", "software"))
    assert set(graph_of().objects(IT.Lynx, RDF.type)) == {OWL.NamedIndividual, IT.web_browser}


@pytest.mark.parametrize("order", [1, -1])
def test_a_terms_own_page_outweighs_a_remark_elsewhere(order):
    pages = [("Acme", ("Acme", "isa", "software company")), ("Lynx", ("Acme", "isa", "operating system"))]
    for page in pages[::order]:
        says(*page)
    remark = triple("Acme", "isa", "operating system")
    assert (remark.status, remark.hold) == (Status.MOOT, Hold.DISJOINT)
    assert "organization" in classes_of(IT.Acme) and "software" not in classes_of(IT.Acme)


def test_a_disjointness_that_people_overrule_is_left_out_and_named(annotator, exported):
    says("Acme", ("Acme", "isa", "software company"), ("Lynx", "isa", "web browser"))
    assert (IT.organization, OWL.disjointWith, IT.software) in graph_of()
    says("Lynx", ("Acme", "isa", "operating system"))
    for kind in "operating system", "software company":
        cast(annotator, triple("Acme", "isa", kind), "accept")
    assert (IT.organization, OWL.disjointWith, IT.software) not in graph_of()
    assert "“Acme” is accepted as both" in exported()
    assert [problem.check for problem in findings()] == ["disjoint"]


def test_a_maker_with_no_page_gets_a_kind():
    says("Lynx", ("Acme", "produces", "Lynx"))
    assert classes_of(IT.Acme) == {"person or organization"}


def test_a_renamed_concept_keeps_its_place(admin):
    says("Tarn", ("Tarn", "isa", "relational database"))
    terms.edit(admin, term("relational database"), {"label": "RDB"})
    assert {"RDB", "database management system"} <= classes_of(IT.Tarn)


def test_a_core_can_be_extended_replaced_and_switched_off(run, saved, exported):
    says("Falcon", ("Falcon", "isa", "cloud invoicer"), ("Lynx", "isa", "pioneering web browser"))
    shipped = exported(".nt", "--no-provenance")
    extension = saved("more.ttl", f"{OWN} :biller rdfs:subClassOf it:software .")
    assert "with your additions" in run("core", "--extend", extension)
    assert {"billing software", "software"} <= classes_of(IT.Falcon) and "invoicer" in run("core", "--show")

    assert "not declared" in run("core", "--replace", extension, status=1)
    assert "with your additions" in run("core")
    run("core", "--replace", saved("own.ttl", OWN))
    assert classes_of(IT.Falcon) == {"billing software"} and "software" not in classes_of(IT.Lynx)

    run("core", "--off")
    assert "pioneering web browser" in classes_of(IT.Lynx) and "billing software" not in exported()
    run("core", "--default")
    assert exported(".nt", "--no-provenance") == shipped


def test_an_export_under_a_class_holds_its_members_and_what_their_facts_name(run, exported, tmp_path):
    says("Tarn", ("Tarn", "isa", "graph database"), ("Tarn", "provides", "replication"), ("Acme", "produces", "Tarn"))
    says("Acme", ("Acme", "isa", "software company"), ("Acme", "produces", "Lynx"), ("Lynx", "isa", "web browser"))
    assert "company" in classes_of(IT.Acme, under=("DBMS",))
    for suffix in ".ttl", ".csv":
        part = exported(suffix, "--under", "DBMS", "--no-provenance")
        assert "replication" in part and "Lynx" not in part
    assert "No term is called “yak”" in run("export", tmp_path / "a.ttl", "--under", "yak", status=1)


def test_one_sentences_list_and_a_vague_word_make_no_class():
    says("Notes", ("Acme", "isa", "larger company"), ("Tarn", "isa", "larger company"), ("Acme", "isa", "platform"))
    says("More", ("Quill", "isa", "platform"))
    assert classes_of(IT.Acme) == {"company", "organization", "person or organization"}


def test_a_class_with_members_is_no_purpose():
    says("Tarn", ("Tarn", "isa", "database"), ("Quill", "usedFor", "database"))
    assert "purpose" not in classes_of(IT.Tarn)


def test_undoing_a_verdict_takes_away_the_placement_that_it_brought(annotator, django_capture_on_commit_callbacks):
    build("Notes", ("shared file system", "isa", "file system", 0.2), ("Tarn", "isa", "shared file system", 0.2))
    before = statuses()
    with django_capture_on_commit_callbacks(execute=True):
        vote = cast(annotator, triple("Tarn", "isa", "shared file system"), "accept")
    assert triple("shared file system", "isa", "file system").status == Status.AUTO_ACCEPTED
    with django_capture_on_commit_callbacks(execute=True):
        retract([vote.pk])
    assert statuses() == before


def test_a_card_with_no_sentence_shows_both_definitions(annotator):
    says("Lynx", ("Lynx", "isa", "web browser"))
    link = Triple.objects.get(subject__label="web browser")
    assert all(
        escape(end.definition) in cards(annotator, [Card([link.pk])])[0]["html"] for end in (link.subject, link.object)
    )


def test_a_guess_gives_way_when_the_statement_comes_back(annotator, django_capture_on_commit_callbacks):
    build(
        "Tarn", ("Tarn", "isa", "platform", HIGH), ("Tarn", "isa", "software", 0.2), ("Tarn", "isa", "compiler", HIGH)
    )
    before = statuses()
    with django_capture_on_commit_callbacks(execute=True):
        vote = cast(annotator, triple("Tarn", "isa", "compiler"), "reject")
    assert triple("Tarn", "isa", "software").lane == "backbone"
    with django_capture_on_commit_callbacks(execute=True):
        retract([vote.pk])
    assert statuses() == before and triple("Tarn", "isa", "software").lane == "isa"


def test_a_release_does_not_list_a_link_that_still_follows_as_removed():
    says("Lynx", ("Lynx", "isa", "application software"))
    make_release("1")
    says("Browsers", ("Lynx", "isa", "web browser"))
    changes = changes_in(make_release("2")[0])
    assert "Lynx is a web browser" in changes.facts_added and changes.facts_removed == []
