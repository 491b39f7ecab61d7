"""Ontologies that state no IRI, and so are known by their files."""

from relations.models import ImportedOntology, Triple
from review.models import Change
from tests.support.uploading import finished, send_ontology, subclasses

ROUTERS = subclasses("http://a.example/", ("Router", "Device"), ("Hub", "Device"))
INVOICES = subclasses("http://b.example/", ("Invoice", "Document"))


def facts():
    return set(Triple.objects.filter(status="accepted").values_list("subject__label", flat=True))


def test_two_files_of_one_name_both_stay_and_each_is_replaced_by_its_own_new_version(run, saved):
    run("import-ontology", saved("a/terms.ttl", ROUTERS))
    assert "from terms.ttl (2)." in run("import-ontology", saved("b/terms.ttl", INVOICES))
    assert facts() == {"Router", "Hub", "Invoice"}
    assert "replaces" in run("import-ontology", saved("b/terms.ttl", INVOICES.replace("Invoice", "Receipt")))
    assert facts() == {"Router", "Hub", "Receipt"}
    run("import-ontology", "--remove", "terms.ttl")
    assert facts() == {"Receipt"}


def test_two_uploads_of_one_name_both_stay_though_the_first_still_waits(as_admin, admin):
    send_ontology(as_admin, "terms.ttl", ROUTERS)
    send_ontology(as_admin, "terms.ttl", INVOICES)
    assert finished().state == "done"
    assert facts() == {"Router", "Hub", "Invoice"} and ImportedOntology.objects.count() == 2
    send_ontology(as_admin, "terms.ttl", ROUTERS.replace("Hub", "Switch"))
    assert "replaces" in finished().message and facts() == {"Router", "Switch", "Invoice"}
    assert set(Change.objects.filter(action="import").values_list("user", flat=True)) == {admin.pk}


def test_a_chain_of_subclasses_takes_no_query_for_each_link(run, saved, django_assert_max_num_queries):
    chain = saved("chain.ttl", subclasses("http://c.example/", *((f"C{n}", f"C{n + 1}") for n in range(600))))
    with django_assert_max_num_queries(400):
        run("import-ontology", chain)
    assert len(facts()) == 600
