import bz2
import contextlib
import gzip
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.lib.errors import UserError
from relations.sources.options import SourceOptions
from relations.sources.reading import read_sources
from tests.support.reading import Read, export_xml, page_xml, refusal

GIT = page_xml("Git", "'''Git''' is a [[VCS]]. [[Category:Tools]]")
EXPORT = export_xml(
    GIT,
    page_xml("VCS", "#REDIRECT [[version_control]]"),
    page_xml("Git log", "#REDIRECT [[Git#Commands]]"),
    page_xml("Talk:Git", "Git is a topic.", namespace=1),
    page_xml("Mercury", "Mercury is several things. {{disambiguation}}"),
    page_xml("TCP/IP & C++", "TCP/IP is a suite."),
)
PACKINGS = {
    "a.xml": bytes,
    "a.xml.gz": gzip.compress,
    "joined.XML.BZ2": lambda content: bz2.compress(content[:200]) + bz2.compress(content[200:]),
    "part.xml-p1p41242.bz2": bz2.compress,
    "unpacked-by-the-browser.xml.gz": bytes,
    "no-extension": bytes,
    "notepad.xml": lambda content: content.decode().encode("utf-16"),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_an_export_gives_its_articles_and_redirects(saved, name):
    read = Read(saved(name, PACKINGS[name](EXPORT.encode())))
    assert [(page.title, page.url, page.revision) for page in read.pages] == [
        ("Git", "https://wiki.example/wiki/Git", 7),
        ("TCP/IP & C++", "https://wiki.example/wiki/TCP/IP_%26_C%2B%2B", 7),
    ]
    assert read.redirects == {"VCS": "Version control"}
    assert [note.partition(": ")[2] for note in read.notes] == ["skipped the disambiguation pages Mercury."]


def test_a_file_never_names_a_wiki_to_fetch_from(saved):
    assert {page.wiki for page in Read(saved("a.xml", EXPORT)).pages} == {""}


def test_the_latest_revision_is_read_wherever_it_stands(saved):
    revisions = "".join(
        f"<revision><id>{year}</id><timestamp>{year}</timestamp><contributor><id>1</id></contributor>"
        f"<text>Git is from {year}.</text></revision>"
        for year in (2010, 2020, 2015)
    )
    [page] = Read(saved("a.xml", export_xml(f"<page><title>Git</title>{revisions}</page>", schema="0.10"))).pages
    assert (page.text, page.revision) == ("Git is from 2020.", 2020)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (page_xml("Bad", "").replace("<text>", '<text deleted="deleted">'), "its text is marked as deleted"),
        (page_xml("Bad", "{{a|" * 99), "its markup is nested"),
        (page_xml("Bad", "x" * 5_000_000), "it is over the limit of 4 MB"),
    ],
    ids=["deleted", "nested", "large"],
)
def test_one_unreadable_page_is_reported_and_skipped(saved, page, cause):
    path = saved("a.xml", export_xml(page, GIT))
    read = Read(path)
    assert read.titles == ["Git"]
    assert len(read.notes) == 1 and read.notes[0].startswith(f"{path}, line 2: skipped 'Bad': {cause}")


BAD_EXPORTS = {
    ", line 3: the file is truncated": EXPORT[: EXPORT.index("#REDIRECT")],
    ", line 2: this is not well-formed XML": EXPORT.replace("</title>", "</name>"),
    ", line 1: this is not a MediaWiki export: it starts with <rss>": "<rss></rss>",
    ", line 1: this is not a MediaWiki export: it has a DOCTYPE": '<!DOCTYPE m [<!ENTITY a "b">]><mediawiki/>',
    ", line 1: elements are nested past the limit": "<mediawiki>" + "<a>" * 100,
    ", line 1: a tag or comment is over the limit": '<mediawiki><a b="' + "c" * 5_000_000,
    ": the export holds no pages": export_xml(),
    ": found no articles": export_xml(page_xml("Talk:Git", "Git is a topic.", namespace=1)),
    ", line 1: the compressed file is truncated": bz2.compress(EXPORT.encode())[:-20],
    ", line 9: the compressed file is truncated": gzip.compress(EXPORT.encode())[:-4],
    ": cannot read it: the compressed data is damaged": gzip.compress(EXPORT.encode())[:-8] + bytes(8),
}


@pytest.mark.parametrize("message", BAD_EXPORTS)
def test_a_bad_export_is_refused_with_its_file_and_line(saved, message):
    path = saved("a.xml", BAD_EXPORTS[message])
    assert refusal(path).startswith(f"{path}{message}")


@pytest.mark.parametrize("name", ["a.xml.gz", "a.jsonl.gz"])
def test_a_compression_bomb_is_refused(saved, name):
    start = b"<mediawiki>" if "xml" in name else b""
    bomb = gzip.compress(start) + gzip.compress(b" " * 10_000_000) * 100
    assert "unpacks to over 250 times its size" in refusal(saved(name, bomb))


def test_memory_does_not_grow_with_the_dump(saved):
    path = saved("a.xml", export_xml(*[page_xml("Git", "Git is a tool.\n==More==\n" + "x" * 100_000)] * 300))
    tracemalloc.start()
    count = sum(1 for _ in read_sources([str(path)], SourceOptions(), print))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 and peak < path.stat().st_size / 3


TREE = export_xml(
    GIT,
    page_xml("Vim", "Vim is an editor. [[Category:Editors]]"),
    page_xml("Ed", "Ed is an editor. [[Category:Line editors]]"),
    page_xml("Oak", "Oak is a tree. [[Category:Trees]]"),
    page_xml("VCS", "#REDIRECT [[Version control]]"),
    page_xml("Git SCM", "#REDIRECT [[Git]]"),
    page_xml("Quercus", "#REDIRECT [[Oak]]"),
    page_xml("Category:Editors", "[[Category:Tools]]", namespace=14),
    page_xml("Category:Line editors", "[[Category:Editors]]", namespace=14),
    page_xml("Category:Tools", "[[Category:Line editors]]", namespace=14),
)


@pytest.mark.parametrize(("depth", "titles"), [(0, ["Git"]), (1, ["Git", "Vim"]), (9, ["Git", "Vim", "Ed"])])
def test_a_category_is_picked_out_to_a_depth_with_its_redirects(saved, depth, titles):
    read = Read(saved("a.xml", TREE), categories=["category:tools"], depth=depth)
    assert (read.titles, set(read.redirects)) == (titles, {"VCS", "Git SCM"})


def test_a_category_that_is_not_there_is_named(saved):
    assert "no articles in the category Toys" in refusal(saved("a.xml", TREE), categories=["Toys"])


def test_a_page_limit_keeps_the_redirects_met_so_far(saved):
    export = export_xml(page_xml("Git SCM", "#REDIRECT [[Git]]"), GIT, GIT.replace("Git", "Vim"))
    read = Read(saved("a.xml", export), categories=["Tools"], max_pages=1)
    assert (read.titles, read.redirects) == (["Git"], {"Git SCM": "Git"})


def test_reading_stops_at_the_most_pages_asked_for(saved):
    assert Read(saved("a.xml", TREE), max_pages=2).titles == ["Git", "Vim"]


@given(st.integers(0, len(EXPORT)), st.integers(0, 40), st.binary(max_size=3))
def test_a_damaged_export_gives_whole_pages_or_a_message(tmp_path_factory, at, cut, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.xml"
    path.write_bytes(EXPORT.encode()[:at] + noise + EXPORT.encode()[at + cut :])
    with contextlib.suppress(UserError):
        assert all(page.title and page.text for page in Read(path).pages)


@pytest.mark.parametrize(
    ("name", "articles", "skipped"),
    [("information-retrieval.xml.bz2", 797, 1), ("enwiki-excerpt.xml.bz2", 97, 2), ("wikitext", 9, 0)],
)
def test_real_pages_come_out_free_of_markup(shared, name, articles, skipped):
    read = Read(shared / "wikipedia" / name)
    assert (len(read.pages), len(read.notes)) == (articles, skipped)
    markup = re.compile(r"\{\{|\[\[|'''|<ref|&\w+;|thumb\||\( *[,;]| \(\)")
    assert [page.title for page in read.pages if markup.search(page.text)] == []
    assert sum(bool(page.bold_names) for page in read.pages) > 0.85 * articles


def test_the_parts_of_a_dump_share_one_category_tree_and_one_pass_for_redirects(saved):
    parts = [
        export_xml(page_xml("Git scm", "#REDIRECT [[Git]]"), page_xml("Tea", "Tea is a drink.")),
        export_xml(page_xml("Git", "Git is a [[VCS]]. [[Category:Version control]]")),
        export_xml(page_xml("Category:Version control", "[[Category:Tools]]", 14), page_xml("VCS", "#REDIRECT [[Vc]]")),
        export_xml(page_xml("Chai", "#REDIRECT [[Tea]]")),
    ]
    files = [saved(f"dump/pages.xml-p{at}p{at}", part) for at, part in enumerate(parts)]
    for read in Read(*files, categories=["Tools"]), Read(files[0].parent, categories=["Tools"]):
        assert (read.titles, read.redirects) == (["Git"], {"Git scm": "Git", "VCS": "Vc"})
    assert "found no articles in the category Coffee" in refusal(*files, categories=["Coffee"])


def test_pages_whose_ids_repeat_in_one_export_stay_apart(saved):
    export = export_xml(page_xml("Git", "Git is a tool.", id=1), page_xml("Vim", "Vim is a tool.", id=1))
    assert len({page.identity for page in Read(saved("a.xml", export)).pages}) == 2
