import contextlib
import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.lib.errors import UserError
from relations.lib.tables import read_rows
from relations.vocabulary import relation_named

ROWS = [{"title": "Café", "text": "It’s “small”, cheap; fast.", "url": ""}, {"title": "C", "text": "7", "url": ""}]
COMMAS = 'title,text\nCafé,"It’s “small”, cheap; fast."\nC,7\n'
SEMICOLONS = 'title;text\r\nCafé;"It’s “small”, cheap; fast."\r\nC;7\r\n'
TABS = "title\ttext\nCafé\tIt’s “small”, cheap; fast.\nC\t7"
JSON_LINES = '{"title": "Café", "text": "It’s “small”, cheap; fast."}\n{"title": "C", "text": 7, "url": null}\n'


def rows(path):
    return [row for _, row in read_rows(path, ("title", "text"), ("url",))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", COMMAS),
        ("a.csv", SEMICOLONS),
        ("a.txt", TABS),
        ("a.csv", COMMAS.replace("\n", "\r")),
        ("a.csv", "sep=;\n" + SEMICOLONS),
        ("a.csv", "Pages, by title,\n,\n\n" + COMMAS + ",\n\n"),
        ("a.csv", COMMAS.replace("title,text", " TITLE , Text,Notes,,")),
        ("a.csv", COMMAS.replace(',"', ', "')),
        ("a.csv", COMMAS.replace("C,7", "title,text\nC,7")),
        ("a.jsonl", JSON_LINES),
        ("a.jsonl", "\r\n" + JSON_LINES.replace("\n", "\r\n\r\n").replace("title", "Title")),
        ("a.json", json.dumps(ROWS, indent=2, ensure_ascii=False)),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved, name, content, encoding):
    assert rows(saved(name, content, encoding)) == ROWS


def test_a_compressed_table_is_unpacked(saved):
    assert rows(saved("a.csv.gz", gzip.compress(COMMAS.encode()))) == ROWS


def test_line_numbers_count_title_rows_and_cells_with_line_breaks(saved):
    path = saved("a.csv", 'My pages\ntitle,text\nA,"one\ntwo"\n\nB,three\n')
    assert [line for line, _ in read_rows(path, ("title", "text"))] == [3, 6]


def test_the_apostrophe_that_guards_a_formula_is_not_part_of_the_cell(saved):
    assert rows(saved("a.csv", "title,text\n'@home,'tis\n")) == [{"title": "@home", "text": "'tis", "url": ""}]


def test_characters_that_no_database_stores_are_dropped(saved):
    assert rows(saved("a.jsonl", r'{"title": "A\u0000B", "text": "x\ud800"}'))[0] == {
        "title": "AB",
        "text": "x",
        "url": "",
    }


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", ": the file is empty"),
        ("a.csv", "\ufeff\n \n", ": the file is empty"),
        ("a.csv", "title,text\n", ": the file has no rows"),
        ("a.csv", "title,body\nA,b\n", ", line 1: there is no column called `text`"),
        ("a.csv", "title,text\nA,b\nB,one, two\n", ", line 3: 3 cells under 2 headings"),
        ("a.csv", 'title,text\nA,"cut\nB,b\n', ", line 2: a quotation mark is unclosed"),
        ("a.csv", "title,text\nA,b\nB\n", ", line 3: `text` is missing"),
        ("a.csv", "title,text\n,b\n", ", line 2: `title` is empty"),
        ("a.csv", "title,text,Text\nA,b,c\n", ", line 2: `text` is given twice"),
        ("a.csv", b"PK\x03\x04\x14\x00", ": this is a zip archive or an Office document"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\x00\x00", ": this is not a text file"),
        ("a.csv", "title,text\nA,é\n".encode() + "B,é\n".encode("cp1252"), ", line 3: it mixes encodings"),
        ("a.jsonl", JSON_LINES + '{"title": "cu', ", line 3: broken JSON"),
        ("a.jsonl", JSON_LINES + "[1]", ", line 3: expected a JSON object"),
        ("a.jsonl", '{"title": "A", "text": {"en": "b"}}', ", line 1: `text` must be text"),
        ("a.jsonl", '{"title": "A", "text": "b"} {"title": "B"}', ", line 1: text follows the JSON object"),
        ("a.json", '[\n{"title": "A", "text": "b"},\n{"title": "B"}]', ", line 3: `text` is missing"),
        ("a.json", '[\n{"title": "A", "text": "b"},\n', ", line 3: broken JSON"),
        pytest.param("a.jsonl", '{"a": ' + "[" * 100_000, ", line 1: the JSON is nested too deeply", id="nested"),
        pytest.param("a.csv", "title,text\nA," + "b" * 5_000_000, ", line 2: a cell is over the limit", id="long"),
    ],
)
def test_a_bad_table_is_refused_with_its_file_and_line(saved, name, content, message):
    path = saved(name, content)
    with pytest.raises(UserError) as caught:
        rows(path)
    assert str(caught.value).startswith(f"{path}{message}")


@pytest.mark.parametrize(
    ("written", "relation"),
    [("Is-A", "isa"), ("used_for", "usedFor"), ("is used for", "usedFor"), ("PROVIDES", "provides")],
)
def test_a_relation_may_be_spelt_in_any_style(written, relation):
    assert relation_named(written, "here") == relation


def test_an_unknown_relation_is_named(db):
    with pytest.raises(UserError, match="here: 'partOf' is not a relation"):
        relation_named("partOf", "here")


cells = st.text(' ,;"\n\t|aé漢', max_size=8).map(lambda text: f"x{text}x")


@given(
    st.lists(st.tuples(cells, cells), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_whatever_a_spreadsheet_writes_is_read_back(tmp_path_factory, table, separator, encoding):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([("Title", "Text"), *table])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(written.getvalue().encode(encoding))
    assert [(row["title"], row["text"]) for row in rows(path)] == table


@given(
    st.sampled_from([COMMAS, JSON_LINES, json.dumps(ROWS)]),
    st.integers(0, 90),
    st.integers(0, 9),
    st.binary(max_size=4),
)
def test_a_damaged_table_gives_whole_rows_or_a_message(tmp_path_factory, content, at, cut, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(content.encode()[:at] + noise + content.encode()[at + cut :])
    with contextlib.suppress(UserError):
        assert all(row["title"] and row["text"] for row in rows(path))
