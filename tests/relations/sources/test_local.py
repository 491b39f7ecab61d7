import os

import pytest

from relations.lib.errors import UserError
from relations.proposers.candidate_files import candidate_rows, read_claims
from relations.sources.options import SourceOptions
from relations.sources.reading import SAMPLE
from relations.values.documents import Section
from tests.support.reading import Read, refusal


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("Remote-Data-Objects.wiki", "'''Remote Data Objects''' is an API.", "Remote Data Objects"),
        ("Wi-Fi.txt", "Wi-Fi is a protocol.", "Wi-Fi"),
        ("Peer-to-peer-network.txt", "A peer-to-peer network is a network.", "Peer-to-peer network"),
        ("Java_(programming_language).WIKI", "Java is a language.", "Java (programming language)"),
        ("Node.js.txt", "Node.js is a runtime.", "Node.js"),
    ],
)
def test_a_file_is_titled_by_its_name(saved, name, text, title):
    assert Read(saved(name, text)).titles == [title]


def test_wrapped_lines_are_joined_but_headings_and_paragraphs_stay_apart(saved):
    text = "Git\r\nGit is a free version control system that was created by\r\nLinus Torvalds.\r\n\r\nIt is\r\nfree."
    assert Read(saved("Git.txt", text, "utf-16")).pages[0].text == (
        "Git\nGit is a free version control system that was created by Linus Torvalds.\nIt is free."
    )


def test_invisible_characters_are_dropped(saved):
    assert (
        Read(saved("Git.txt", "\x1b[32mGit\x1b[0m is\xa0a soft\xadware tool.")).pages[0].text
        == "Git is a software tool."
    )


def test_a_text_file_is_read_whole_whatever_markup_it_quotes(saved):
    text = "Markdown provides links such as [[Home]].\n== Usage ==\nPandoc is a converter."
    [page] = Read(saved("Markdown.txt", text)).pages
    assert (page.text, page.sections) == (text.split("\n")[0], (Section("Usage", "Pandoc is a converter."),))


def test_a_text_file_may_be_a_spreadsheet(saved):
    assert Read(saved("pages.txt", "Title\tText\r\nGit\tGit is a tool.\r\n", "utf-16")).titles == ["Git"]


def test_a_wikitext_file_may_be_a_redirect(saved):
    saved("pages/VCS.wiki", "#REDIRECT [[Git]]")
    assert Read(saved("pages/Git.wiki", "Git is a tool.").parent).redirects == {"VCS": "Git"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"title": "Git", "text": "A tool.", "categories": ["Tools", "Category:Made in Kent, UK"]}'),
        ("a.csv", 'title,text,categories\nGit,A tool.,"Tools|Made in Kent, UK"'),
        ("a.csv", 'title,text,categories\nGit,A tool.,"tools; Made_in_Kent,_UK"'),
        ("a.csv", "title,text,categories\nGit,A tool.,\"['Tools', 'Made in Kent, UK']\""),
    ],
)
def test_categories_may_be_listed_in_several_ways(saved, name, content):
    assert Read(saved(name, content)).pages[0].categories == ("Tools", "Made in Kent, UK")


def test_a_table_can_be_narrowed_to_a_category(saved):
    path = saved("a.csv", "title,text,categories\nGit,A tool.,Tools\nOak,A tree.,Trees")
    assert Read(path, categories=["Tools"]).titles == ["Git"]


def test_a_page_has_no_address_unless_one_is_given(saved):
    path = saved("a.csv", "title,text,url\nText editor,A tool.,\nZed,A tool.,https://zed.example/")
    assert [page.url for page in Read(path).pages] == ["", "https://zed.example/"]
    assert [page.url for page in Read(path, url_prefix="https://wiki.example/").pages] == [
        "https://wiki.example/Text_editor",
        "https://zed.example/",
    ]
    assert [Read(saved(name, "Zed is a tool.")).pages[0].url for name in ("Zed.txt", "Zed.wiki")] == ["", ""]


def test_a_row_with_no_text_is_reported_and_skipped(saved):
    path = saved("a.csv", "title,text\nGit,\nZed,A tool.")
    read = Read(path)
    assert (read.titles, read.notes) == (["Zed"], [f"{path}, line 2: skipped 'Git': it has no text."])


def test_a_folder_is_read_in_order_and_names_all_that_it_leaves(saved, tmp_path):
    left = ["._Git.wiki", ".rc.json", "logo.png", ".git", "Empty.txt", "Mercury.wiki", "Log.wiki", "linked"]
    for name in ("b/Zed.txt", "Git.wiki", ".NET.txt", ".git/Head.txt", "README.wiki", "License.txt", *left[:3]):
        saved(name, "It is a tool.")
    saved("Empty.txt", "")
    saved("Mercury.wiki", "Mercury is several things. {{disambiguation}}")
    saved("Log.wiki", "#REDIRECT [[Git#Commands]]")
    saved("a/more.jsonl", '{"title": "Vim", "text": "An editor."}')
    (tmp_path / "linked").symlink_to(tmp_path / "b")
    read = Read(tmp_path)
    assert read.titles == [".NET", "Git", "License", "README", "Vim", "Zed"]
    assert sorted(note.partition(":")[0] for note in read.notes) == sorted(
        f"Skipped {tmp_path / name}" for name in left
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", ": the file is empty"),
        ("a.txt", b"%PDF-1.7", ": this is a PDF document"),
        ("a.txt", b"\x7fELF\x02\x01\x00", ": this is not a text file"),
        ("a.txt", "<!DOCTYPE html><html><p>Git is a tool.</p></html>", ": this is a web page"),
        ("a.owl", "<rdf:RDF/>", ": this kind of file holds no pages"),
        ("a.wiki", "{{Infobox}}", ": it does not open with any prose"),
        ("a.csv", "title,text,url\nA,b,javascript:alert(1)", ", line 2: `url` must start with http"),
        pytest.param("a.csv", "title,text\nA," + "word " * 1000, ", line 2: it has a sentence over", id="sentence"),
        pytest.param("a.txt", "It is long. " * 10_000, ": its text is over the limit", id="text"),
    ],
)
def test_a_bad_file_is_refused_by_name(saved, name, content, message):
    path = saved(name, content)
    assert refusal(path).startswith(f"{path}{message}")


def test_a_candidate_file_has_the_sentence_limit_of_a_page(saved):
    path = saved("a.csv", "subject,relation,object,sentence\nZed,isa,editor," + "word " * 700)
    with pytest.raises(UserError, match="line 2: `sentence` is longer than the limit of 3,000"):
        read_claims(candidate_rows(path), "llm")


def test_a_candidate_is_cleaned_like_a_page(saved):
    header = "subject,relation,object,sentence,page\n"
    dirty = saved("a.csv", header + 'Zoe\u0308,isa,\x1b[32meditor\x1b[0m,"It is an\nedi\xadtor.",Zoe\u0308')
    clean = saved("b.csv", header + "Zoë,isa,editor,It is an editor.,Zoë")
    assert read_claims(candidate_rows(dirty), "llm") == read_claims(candidate_rows(clean), "llm")
    with pytest.raises(UserError, match="line 2: `object` is missing, or has only invisible"):
        read_claims(candidate_rows(saved("c.csv", header + "Zed,isa,\u200b,Zed is one.,")), "llm")


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    assert refusal(tmp_path / "a.xml") == f"{tmp_path / 'a.xml'}: there is no such file."
    assert refusal("Category:Software").endswith("write wikipedia:Category:Software")
    assert refusal("a" * 5000).endswith("cannot read it: File name too long.")
    assert refusal(tmp_path).startswith(f"{tmp_path}: found no articles")


def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "a.xml")
    assert "a pipe or a device" in refusal(tmp_path / "a.xml")


@pytest.mark.parametrize("options", [{"depth": -1}, {"max_pages": 0}, {"wiki": "file:///a"}, {"url_prefix": "data:"}])
def test_senseless_options_are_refused(options):
    with pytest.raises(UserError):
        SourceOptions(**options)


def test_the_sample_is_a_set_of_linked_articles_that_claim_no_address():
    read = Read(*SAMPLE.glob("*.xml"))
    assert len(set(read.titles)) == 80
    assert set(read.redirects.values()) <= set(read.titles)
    assert all(page.bold_names and page.categories and not page.url for page in read.pages)
    assert sum(link.target in read.titles for page in read.pages for link in page.links) > 150
