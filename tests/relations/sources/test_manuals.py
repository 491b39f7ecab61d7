import io

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from pypdf import PdfWriter

from tests.support.reading import Read, refusal

SAME_README = {
    "README.md": """---
layout: page
---
# Quill: a *fast* logger
[![Build](https://ci.example/b.svg)](https://ci.example)

Quill is a `logging` library.

```sh
rm is a command.
```
## Features
- Log rotation
- [Next page](next.html)
""",
    "README.rst": """Quill: a *fast* logger
======================
.. image:: https://ci.example/b.svg
   :target: https://ci.example

Quill is a :mod:`logging` library.

.. code-block:: sh

   rm is a command.

Features
--------
- Log rotation
- `Next page <next.html>`_
""",
    "index.html": """<!doctype html><title>Docs</title><nav><p>Home is a page.</p></nav>
<script>let a = "b is c.";</script>
<h1>Quill: a <em>fast</em> logger</h1><p>Quill is a
<code>logging</code> library.</p><pre>rm is a command.</pre><h2>Features<a class="headerlink" href="#f">¶</a></h2>
<ul><li>Log rotation</li><li><a href="next.html">Next page</a></li></ul><footer>Sphinx is a tool.</footer>""",
}


def pdf(text):
    figure, content = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, text)
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(content, format="pdf")
    return content.getvalue()


@pytest.mark.parametrize("name", SAME_README)
def test_a_readme_is_its_projects_prose_and_features(saved, name):
    [page] = Read(saved(f"checkout/{name}", SAME_README[name]).parent).pages
    assert (page.title, page.has_topic, page.text) == ("Quill", True, "Quill is a logging library.")
    assert page.path.endswith(f"checkout/{name}")
    assert [section.text for section in page.sections] == [
        "Quill: a fast logger\nQuill is a logging library.",
        "Features\n• Log rotation",
    ]


@pytest.mark.parametrize(
    ("name", "text", "title", "has_topic"),
    [
        ("quill-main/README", "# Quick start\nInstall it first.", "quill", True),
        ("docs/readme.txt", "# Installing\nInk Well is a logger.", "Ink Well", True),
        ("notes.md", "# Weekly notes\nRedis is a database.", "Weekly notes", False),
        ("ledger.md", "# Design\nLedger is a service.", "Ledger", True),
    ],
)
def test_a_document_may_have_no_topic(saved, name, text, title, has_topic):
    [page] = Read(saved(name, text)).pages
    assert (page.title, page.has_topic) == (title, has_topic)


def test_nothing_that_a_document_names_is_included(saved):
    secret = saved("secret.log", "Hunter is a password.")
    directives = ("include:: {}", "raw:: html\n   :file: {}", "csv-table::\n   :file: {}", "literalinclude:: {}")
    text = "Quill is a logger.\n\n" + "\n\n".join(".. " + each.format(secret) for each in directives)
    [page] = Read(saved("Quill.rst", text)).pages
    assert [section.text for section in page.sections] == ["Quill is a logger."]


def test_a_pdf_is_read_by_its_text_layer(saved):
    [page] = Read(saved("Quill.PDF", pdf("Quill is a log-\nging library."))).pages
    assert (page.title, page.sections[0][:2]) == ("Quill", ("Page 1", "Quill is a logging library."))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf(""), "no text layer"),
        ("cut.pdf", pdf("Quill")[:400], "damaged"),
        ("code.md", b"```\nx = 1\n```", "no prose"),
        ("deep.html", b"<div>" * 5000 + b"Quill is a logger.", "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_document_that_cannot_be_read_is_refused_or_in_a_folder_skipped(saved, name, content, cause):
    assert cause in refusal(path := saved(f"docs/{name}", content))
    saved("docs/good.md", "Quill is a logger.")
    read = Read(path.parent)
    assert len(read.pages) == 1 and cause in read.notes[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "AA/wiki_00",
            '<doc id="1" url="https://w.example/?curid=1" title="Old">\nOld\n\n</doc>\n'
            '<doc id="2" url="https://w.example/?curid=2" title="P &amp; Q">\nP &amp; Q\n\n'
            "P &amp; Q (; ) is a &lt;b&gt;firm&lt;/b&gt;.\nEarly years.\nIt began in 2001.\n</doc>\n",
        ),
        (
            "AA/wiki_01",
            '{"id": "1", "revid": "5", "url": "https://w.example/?curid=1", "title": "Old", "text": ""}\n'
            '{"id": "2", "revid": "6", "url": "https://w.example/?curid=2", "title": "P &amp; Q", '
            '"text": "P &amp; Q (; ) is a &lt;b&gt;firm&lt;/b&gt;.\\nEarly years.\\nIt began in 2001."}\n',
        ),
    ],
)
def test_wikiextractors_output_is_unescaped(saved, name, content):
    read = Read(saved(name, content).parent)
    [page] = read.pages
    assert (page.title, page.text, page.url, read.notes) == (
        "P & Q",
        "P & Q is a firm.",
        "https://w.example/?curid=2",
        [],
    )
    assert page.sections[0][:2] == ("Early years", "It began in 2001.")


def test_struck_hidden_and_unticked_text_and_a_projects_own_tables_are_left_out(saved):
    saved("quill/package.json", '{"name": "quill"}')
    lines = [
        "Quill is a logger. ~~It is a toy.~~",
        '<p style="display: none">It is a bus.</p>',
        "- [ ] Sync\n- [x] Undo",
    ]
    read = Read(saved("quill/README.md", "\n\n".join(lines)).parent)
    assert read.pages[0].sections[0].text == "Quill is a logger.\n• Undo" and "package.json" in read.notes[0]


def test_a_pdf_loses_its_running_lines_and_keeps_its_sentences_whole(saved):
    writer = PdfWriter()
    for number, text in enumerate(["Quill is a logger. It provides", "log rotation. It is small."], 1):
        writer.append(io.BytesIO(pdf(f"Acme Confidential\n{text}\nPage {number}")))
    writer.write(content := io.BytesIO())
    [page] = Read(saved("guide.pdf", content.getvalue())).pages
    assert [each.text for each in page.sections] == ["Quill is a logger. It provides log rotation.", "It is small."]
