"""The client against Debian's MediaWiki on loopback, loaded with a real export."""

import json

import pytest

from relations.sources.mediawiki import api
from relations.sources.options import SourceOptions
from relations.sources.reading import changed_documents
from relations.values.documents import Gone, Revision, SourceDocument, SourceRedirect
from tests.support.mediawiki import running_wiki
from tests.support.reading import Read, refusal

ROOT_CATEGORY = "Category:Information retrieval"


@pytest.fixture(scope="module")
def export(shared):
    return shared / "wikipedia" / "information-retrieval.xml.bz2"


@pytest.fixture(scope="module")
def wiki(export, tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki"), export) as wiki:
        yield wiki


@pytest.mark.parametrize("depth", [0, 1])
def test_a_category_gives_the_same_leads_as_the_export(wiki, export, depth):
    live = wiki.read(ROOT_CATEGORY, depth=depth)
    stored = Read(export, categories=[ROOT_CATEGORY], depth=depth)
    assert len(live.titles) == len(set(live.titles)) > 200 * depth
    assert {(page.title, page.text, page.links) for page in live.pages} == {
        (page.title, page.text, page.links) for page in stored.pages
    }


def test_reading_stops_at_the_most_pages_asked_for(wiki):
    assert len(wiki.read(ROOT_CATEGORY, depth=5, max_pages=60).pages) == 60


def test_a_cycle_of_categories_is_followed_once(wiki):
    wiki.edit("Category:Hen", "[[Category:Egg]]")
    wiki.edit("Category:Egg", "[[Category:Hen]]")
    wiki.edit("Yolk", "Yolk is a food. [[Category:Egg]] [[Category:Hen]]")
    assert wiki.read("category:hen", depth=10).titles == ["Yolk"]


def test_a_title_is_normalised_and_followed_through_a_redirect(wiki):
    read = wiki.read("modular_serializability")
    [page] = read.pages
    assert (page.title, read.redirects["Modular serializability"]) == ("Global serializability",) * 2
    assert page.wiki == wiki.address and page.revision and "Data management" in page.categories
    assert Read(page.url, wiki=wiki.address).pages == [page]


@pytest.mark.parametrize("title", ["No such page", "Category:No such category"])
def test_a_missing_page_is_named(wiki, title):
    assert f"has no page called {title!r}" in refusal(f"wikipedia:{title}", wiki=wiki.address)


def test_lag_is_read_from_the_body_of_a_200(wiki, monkeypatch):
    monkeypatch.setattr(api, "MAXLAG", -2)
    monkeypatch.setattr(api, "ATTEMPTS", 1)
    assert "is busy (maxlag)" in refusal("wikipedia:DjVu", wiki=wiki.address)


def test_a_refresh_gives_only_what_changed(wiki):
    for title in ("Kept", "Edited", "Moved", "Deleted"):
        wiki.edit(title, f"{title} is a page. [[Category:Changing]]")
    known = {
        page.title: Revision(page.identity, page.title, page.revision) for page in wiki.read("Category:Changing").pages
    }

    def changes():
        return list(changed_documents(wiki.address, known.values(), SourceOptions(), pytest.fail))

    assert changes() == []
    wiki.edit("Edited", "Edited is a tool.")
    wiki.maintain("moveBatch", stdin="Moved|Arrived\n")
    wiki.maintain("deleteBatch", stdin="Deleted\n")
    changed = changes()
    pages = {entry.identity: (entry.title, entry.text) for entry in changed if isinstance(entry, SourceDocument)}
    assert pages == {
        known["Edited"].identity: ("Edited", "Edited is a tool."),
        known["Moved"].identity: ("Arrived", "Moved is a page."),
    }
    assert SourceRedirect("Moved", "Arrived", f"{wiki.host}/index.php/") in changed
    assert Gone(known["Deleted"].identity, None) in changed


def test_the_command_line_builds_from_the_wiki_and_follows_an_edit(wiki, command, tmp_path):
    def kinds():
        command("export", tmp_path / "all.jsonl", "--all")
        rows = map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())
        return {row["object"] for row in rows if (row["page"], row["subject"]) == ("Zed", "Zed")}

    wiki.edit("Zed", "'''Zed''' is a [[text editor]].")
    built = command("build", "wikipedia:Zed", "--wiki", wiki.address)
    assert kinds() == {"text editor"}, built.stderr
    wiki.edit("Zed", "'''Zed''' is a [[web browser]].")
    refreshed = command("refresh")
    assert kinds() == {"web browser"}, refreshed.stderr
