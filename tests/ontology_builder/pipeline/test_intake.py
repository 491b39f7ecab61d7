"""Which pages are one page, and which only share a title."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import add_sources
from relations.models import Document, OutsideCandidate, Redirect, Term, Triple
from relations.sources.options import SourceOptions
from relations.sources.storing import Intake
from relations.values.documents import SourceDocument
from review.decisions.votes import cast
from tests.support.pages import store_pages
from tests.support.reading import export_xml, page_xml
from tests.support.uploading import finished, send_pages

LANGUAGE, SERVER = "Mercury is a logic programming language.", "Mercury is a mail server."


def table(*rows):
    return "title,text,url\n" + "".join(f"{title},{text},{url}\n" for title, text, url in rows)


def texts():
    return sorted(Document.objects.values_list("text", flat=True))


def test_pages_of_one_title_at_two_addresses_both_stay_as_two_terms(run, saved):
    run("build", saved("a.csv", table(("Mercury", LANGUAGE, "https://a.example/Mercury"))))
    result = run("build", saved("b.csv", table(("Mercury", SERVER, "https://b.example/Mercury"))))
    assert "1 new, 0 changed" in result and "same title: Mercury" in result
    kinds = Triple.objects.filter(subject__label="Mercury").values_list("subject__url", "object__label")
    assert set(kinds) == {
        ("https://a.example/Mercury", "logic programming language"),
        ("https://b.example/Mercury", "mail server"),
    }


def test_two_copies_of_an_article_describe_one_term(run, saved):
    run("build", saved("a.csv", table(("Mercury", LANGUAGE, "https://a.example/Mercury"))))
    run("build", saved("Mercury.txt", f"{LANGUAGE} It provides static typing."))
    assert Document.objects.count() == 2 and Term.objects.get(label="Mercury").url == "https://a.example/Mercury"


def test_a_third_namesake_gets_a_term_of_its_own(run, saved):
    kinds = ("logic programming language", "mail server", "web browser")
    run("build", *(saved(f"{at}/Mercury.txt", f"Mercury is a {kind}.") for at, kind in enumerate(kinds)))
    assert Term.objects.filter(title="Mercury").count() == 3


@pytest.mark.parametrize("url", ["", "https://a.example/Mercury"])
def test_a_replacement_is_named(run, saved, url):
    run("build", saved("a.csv", table(("Mercury", LANGUAGE, url))))
    assert "Replaced: Mercury." in run("build", saved("b.csv", table(("Mercury", SERVER, url))))
    assert texts() == [SERVER] and Term.objects.get(label="Mercury").definition == SERVER


def test_of_two_rows_for_one_page_the_last_counts_and_the_build_says_so(db, saved, capsys):
    path = saved("a.csv", table(("Mercury", LANGUAGE, ""), ("Mercury", SERVER, "")))
    add_sources([str(path)], SourceOptions(), Progress(terminal=True))
    assert texts() == [SERVER] and "'Mercury' comes twice" in capsys.readouterr().err


def test_rows_that_share_an_address_all_stay_in_any_later_build(db):
    rows = [
        SourceDocument(title, f"{title} is a tool.", "https://a.example/glossary") for title in ("Ant", "Bee", "Cat")
    ]
    store_pages(rows[:1])
    assert store_pages(rows) == Intake(new=2, unchanged=1)
    assert [store_pages([row]) for row in rows] == [Intake(unchanged=1)] * 3


def test_a_file_is_known_by_its_path_and_recognised_when_moved(run, saved, tmp_path):
    run("build", saved("old/Mercury.txt", LANGUAGE).parent)
    assert "1 unchanged" in run("build", (tmp_path / "old").rename(tmp_path / "new"))
    assert "Replaced: Mercury" in run("build", saved("new/Mercury.txt", SERVER))


def test_giving_rows_their_addresses_makes_no_duplicates_and_they_stay(run, saved):
    path = saved("a.csv", table(("Mercury", SERVER, "")))
    run("build", path)
    run("build", path, "--url-prefix", "https://a.example/")
    run("build", path)
    assert Document.objects.get().url == Term.objects.get(label="Mercury").url == "https://a.example/Mercury"


def test_an_upload_replaces_only_an_earlier_version_of_itself(run, saved, as_admin):
    run("build", saved("a.csv", table(("XML", "XML is a markup language.", ""))))
    send_pages(as_admin, ("XML.txt", "todo: buy milk"), ("XML.txt", "Ask Kim about the schema."))
    send_pages(as_admin, ("XML.txt", "todo: buy oat milk"))
    assert "Replaced: XML" in finished().message
    assert texts() == ["Ask Kim about the schema.", "XML is a markup language.", "todo: buy oat milk"]


def test_an_upload_takes_addresses_and_survives_a_redirect(as_admin):
    files = ("Git.wiki", "Git is a tool."), ("VCS.wiki", "#REDIRECT [[Git]]")
    assert send_pages(as_admin, *files, url_prefix="javascript:").status_code == 400
    send_pages(as_admin, *files, url_prefix="https://a.example/wiki/")
    assert finished().state == "done"
    assert (Document.objects.get().url, Redirect.objects.get().title) == ("https://a.example/wiki/Git", "VCS")


def test_a_redirect_empties_only_the_page_of_its_own_wiki(run, saved):
    redirect = page_xml("Mercury", "#REDIRECT [[Planet]]"), page_xml("Planet", "A planet is a body.")
    run("build", saved("a.xml", export_xml(page_xml("Mercury", SERVER), host="a.example")))
    run("build", saved("b.xml", export_xml(*redirect, host="b.example")))
    run("build", saved("Post.txt", "Post is a company. Post produces Mercury."))
    assert SERVER in texts()
    assert Triple.objects.get(relation="produces").object.url == "https://a.example/wiki/Mercury"
    assert "emptied: Mercury" in run("build", saved("later.xml", export_xml(*redirect, host="a.example")))


def test_a_page_moved_between_two_dumps_keeps_its_term_and_its_verdicts(run, saved, annotator):
    run("build", saved("a.xml", export_xml(page_xml("Mercury", SERVER, id=5))))
    cast(annotator, claim := Triple.objects.get(subject__label="Mercury"), "reject")
    moved = page_xml("Pegasus", "Pegasus is a mail server.", id=5), page_xml("Mercury", LANGUAGE, id=6)
    assert "Replaced: Mercury → Pegasus" in run("build", saved("b.xml", export_xml(*moved)))
    assert Triple.objects.get(evidence__document__title="Pegasus") == claim
    assert Triple.objects.get(pk=claim.pk).status == "rejected"
    assert Triple.objects.get(evidence__document__title="Mercury").subject != claim.subject


def test_candidates_go_to_the_namesake_that_has_their_sentence(run, saved):
    candidates = saved("c.csv", f"subject,relation,object,sentence,page\nMercury,isa,server,{SERVER},Mercury\n")
    run("build", saved("a/Mercury.txt", LANGUAGE), saved("b/Mercury.txt", SERVER))
    run("import-candidates", candidates, "--system", "llm")
    assert OutsideCandidate.objects.get().document.text == SERVER


def test_a_page_takes_the_place_that_candidates_kept_for_it(run, saved):
    candidates = saved("c.csv", f"subject,relation,object,sentence,page\nMercury,isa,server,{SERVER},Mercury\n")
    run("import-candidates", candidates, "--system", "llm")
    assert "1 new" in run("build", saved("Mercury.txt", SERVER))
    assert texts() == [SERVER]


PAGES = st.builds(
    SourceDocument,
    title=st.sampled_from(["Ant", "Bee"]),
    text=st.sampled_from(["One text.", "Another text.", "A third."]),
    url=st.sampled_from(["", "https://a.example/1", "https://a.example/2", "https://b.example/" + "x" * 3000]),
)


@pytest.mark.django_db
@settings(max_examples=300)
@given(st.lists(st.lists(PAGES, max_size=4, unique_by=lambda page: (page.title, page.url)), max_size=4))
def test_no_text_goes_unnamed_and_reading_again_changes_nothing(readings):
    Document.objects.all().delete()
    for pages in readings:
        before = dict(Document.objects.values_list("pk", "text"))
        intake = store_pages(pages)
        after = dict(Document.objects.values_list("pk", "text"))
        assert sum(after[pk] != text for pk, text in before.items()) <= len(intake.replaced)
        assert Counter((page.title, page.text) for page in pages) <= Counter(
            Document.objects.values_list("title", "text")
        )
        assert store_pages(pages) == Intake(unchanged=len(pages))


def test_rows_that_share_an_address_both_stay_when_built_apart(run, saved):
    rows = [("Alpha", "Alpha is a compiler."), ("Beta", "Beta is a database.")]
    files = [saved(f"{title}.csv", table((title, text, "https://a.example/glossary"))) for title, text in rows]
    for sources in files[:1], files[1:], files[:1], files[1:], files:
        assert "Replaced" not in run("build", *sources)
    assert texts() == [text for _, text in rows]


def test_a_prefix_does_not_make_two_files_one_page(run, saved):
    for folder, text in ("a", LANGUAGE), ("b", SERVER), ("moved", f"{SERVER} It provides filters for unwanted mail."):
        run("build", saved(f"{folder}/Mercury.txt", text), "--url-prefix", "https://a.example/")
    assert texts() == [LANGUAGE, f"{SERVER} It provides filters for unwanted mail."]
