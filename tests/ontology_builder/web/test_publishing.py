import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ontology_builder.jobs.running import run_waiting_jobs
from relations.models import ImportedOntology, Job, Release
from relations.rdf.metadata import Metadata, stored_metadata
from relations.rdf.write.contents import Style
from tests.relations.rdf.test_read import NAMED, SOFTWARE
from tests.support.ontologies import exported, fact, judged, small_ontology


def upload(client, content):
    client.post("/manage/export/import/", {"file": SimpleUploadedFile("acme.ttl", content.encode())})
    run_waiting_jobs()
    return Job.objects.latest("pk")


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ({"format": "owl"}, {}),
        ({"format": "ttl", "style": "skos", "no_provenance": "on"}, {"style": Style.SKOS, "provenance": False}),
        ({"format": "jsonld", "triples": "people"}, {"people_only": True}),
        ({"format": "csv", "triples": "all"}, {"every_status": True}),
    ],
)
def test_a_download_is_the_command_s_file(as_admin, query, options):
    small_ontology()
    fact("a", "isa", "b", score=0.4)
    response = as_admin.get("/manage/export/download/", query)
    assert response["Content-Disposition"] == f'attachment; filename="it-ontology.{query["format"]}"'
    assert response.getvalue() == exported(f".{query['format']}", **options)


def test_options_that_do_not_fit_are_explained(as_admin):
    response = as_admin.get("/manage/export/download/", {"format": "owl", "triples": "all"})
    assert response.status_code == 400
    assert "use .csv or .jsonl" in response.text


def test_metadata_is_saved_or_handed_back(as_admin):
    typed = {**vars(Metadata()), "title": "Acme", "base_iri": "not an IRI"}
    refused = as_admin.post("/manage/export/metadata/", typed).text
    assert "cannot be a base IRI" in refused
    assert 'value="Acme"' in refused
    as_admin.post("/manage/export/metadata/", {**typed, "base_iri": "https://acme.test/it"})
    assert stored_metadata() == Metadata(base_iri="https://acme.test/it#", title="Acme")


def test_the_preview_names_what_is_left_out_and_releases_nothing(no_core, as_admin, annotator):
    fact("<b>", "isa", "tag")
    judged(annotator, "c", "isa", "c")
    page = as_admin.post("/manage/export/preview/").text
    assert "&lt;b&gt; is a tag" in page
    assert "both ends are the same term" in page
    assert not Release.objects.exists()


def test_an_uploaded_ontology_is_imported_and_can_be_removed(as_admin):
    assert upload(as_admin, NAMED + SOFTWARE).message.startswith("Imported 4 terms and 3 facts")
    assert "https://acme.test/it" in as_admin.get("/manage/export/").text
    address = f"/manage/export/import/{ImportedOntology.objects.get().pk}/remove/"
    assert "no longer be accepted" in as_admin.post(address).text and ImportedOntology.objects.exists()
    as_admin.post(address, {"confirm": ""})
    run_waiting_jobs()
    assert not ImportedOntology.objects.exists()


def test_a_broken_upload_is_named_as_its_sender_knows_it(as_admin):
    assert upload(as_admin, "no RDF here").message.startswith("acme.ttl, line 1: this is not valid Turtle")


def test_an_admin_releases_and_downloads_in_a_browser(browse_as, admin):
    small_ontology()
    tab = browse_as(admin)
    tab.goto("/manage/export/")
    tab.get_by_label("Name").fill("1.0")
    tab.get_by_role("button", name="Release", exact=True).click()
    assert tab.get_by_text("Mozilla produces Firefox").inner_text()
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Turtle").click()
    assert download.value.suggested_filename == "it-ontology-1.0.ttl"
    assert "owl:versionIRI" in download.value.path().read_text()
