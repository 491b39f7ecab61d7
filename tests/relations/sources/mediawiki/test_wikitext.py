import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relations.sources.limits import UnreadableDocument
from relations.sources.mediawiki.wikitext import read_article

ARTICLE = """{{Short description|A tool}}{{About|the tool|other uses|Zed (disambiguation)}}
{{Infobox software
| name = Zed
| logo = [[File:Zed.png|200px]] <ref>{{cite web|url=http://example.org}}</ref>
}}
[[File:Zed.png|thumb|Zed on [[Linux]], in 2020.]]
'''Zed Editor (ZE)''' is a [[free_software|free]] [[text editor]].<ref name="a">A note.</ref> It runs
on [[laptop]]s.<ref name="a" /><!-- a
== hidden heading ==
-->

It has '''tabs'''.
== History ==
Not in the lead.
[[Category:Text editors|Zed]] [[category:free_software]] <!-- [[Category:Hidden]] -->
"""


def test_an_article_gives_its_lead_links_names_and_categories():
    page = read_article("Zed", ARTICLE)
    assert page.text == "Zed Editor (ZE) is a free text editor. It runs on laptops.\nIt has tabs."
    assert [(page.text[start:end], target) for start, end, target in page.links] == [
        ("free", "Free software"),
        ("text editor", "Text editor"),
        ("laptops", "Laptop"),
    ]
    assert page.bold_names == ("Zed Editor", "ZE")
    assert page.categories == ("Text editors", "Free software")


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("It is {{nowrap|Windows 10}}, or {{lang|de|Fenster}}.", "It is Windows 10, or Fenster."),
        ("It spans {{convert|72|km|mi}} or {{convert|5|to|7|m}}.", "It spans 72 km or 5 to 7 m."),
        ("Call {{code|main()}} or <code>exit</code> in {{C sharp}}.", "Call main() or exit in C#."),
        ("{{As of|2020|3}}, it is free.", "As of March 2020, it is free."),
        ("It is fast{{citation needed}} and {{odd note|date=May 2020}} small.", "It is fast and small."),
        ("'''Zed''' ({{IPAc-en|z}}; formerly Z) is a tool.", "Zed (formerly Z) is a tool."),
        ("'''Zed''' ({{IPAc-en|z}} {{respell|ZED}}) is a tool.", "Zed is a tool."),
        ("'''Zed''' {{IPAc-en|z}} is a tool.", "Zed is a tool."),
        ("It is a tool. It is a {{unheard of}} editor. It is free.", "It is a tool. It is free."),
        (r"It takes <math>n</math> steps. It is <math>\frac{a}{b}</math> fast.", "It takes n steps."),
        ("It is ''very'' '''''good'''''&nbsp;at R&amp;D.", "It is very good at R&D."),
        ("It uses <nowiki>''a'' and <b></nowiki>, as 1 < 2.", "It uses ''a'' and <b>, as 1 < 2."),
        ("See [http://example.org the site][http://example.org/2].", "See the site."),
        ("See [https://example.org a [[b]] site], a[1] or [http://open.", "See a b site, a[1] or [http://open."),
        ("It is a [[wikt:tool|tool]] in [[:Category:Tools|a class]].[[de:Zed]]", "It is a tool in a class."),
        ('{| class="wikitable"\n| A cell, with a stop.\n|}\nIt is a tool.', "It is a tool."),
        ("<table><tr><td>A cell.</td></tr></table>It is a tool.", "It is a tool."),
        (":''For the letter, see [[Z]].''\nIt is a tool.", "It is a tool."),
        ("It has:\n* tabs\n* It is free.\n__TOC__", "It has:\nIt is free."),
        ("It is a tool.\r\n\r\nIt is free.\r\n==Use==\r\nNot this.", "It is a tool.\nIt is free."),
        ("{{Infobox|a=b}}\n|c=d\n}}\nIt is a tool.", "It is a tool."),
        ("{{Banner}}\n== About ==\nIt is a tool.\n== Use ==\nNot this.", "It is a tool."),
        ("It is a tool. It has a [[broken link. It is free.", "It is a tool. It is free."),
    ],
)
def test_markup_becomes_whole_sentences(wikitext, text):
    assert read_article("Zed", wikitext).text == text


def test_only_whole_words_in_bold_are_names():
    page = read_article("C", "'''C''' has '''macro'''s and an e'''X'''tra '''Pre'''processor.")
    assert page.bold_names == ("C", "macro")


def test_links_to_sections_and_other_projects_name_no_term():
    assert read_article("Zed", "It has [[Editor#Tabs|tabs]] and [[wikt:pane|panes]].").links == ()


@pytest.mark.parametrize(
    ("title", "wikitext"),
    [
        ("Zed (disambiguation)", "Zed is many things."),
        ("Zed", "Zed is many things.\n==Tools==\n{{Disambiguation|geo}}"),
        ("Zed", "Zed is many things. {{place name disambiguation}}"),
        ("Zed", "'''Zed''' may refer to:\n* [[Zed (editor)]]"),
    ],
)
def test_a_disambiguation_page_is_no_article(title, wikitext):
    assert read_article(title, wikitext) is None


def test_an_article_that_only_mentions_ambiguity_is_kept():
    assert read_article("Zed", "Zed may refer to a [[pointer]]{{disambiguation needed}} in memory.")


@pytest.mark.parametrize(
    ("wikitext", "cause"),
    [
        pytest.param("{{a|" * 50 + "}}" * 50, "nested past the limit", id="nested"),
        pytest.param("[[a|{{b|]]" * 20, "never closed", id="unclosed"),
        pytest.param("word " * 1000, "sentence over the limit", id="sentence"),
        pytest.param("{{a}}" * 100_000, "lead is over the limit", id="lead"),
        ("{{Infobox}}", "does not open with any prose"),
    ],
)
def test_a_page_past_a_limit_is_unreadable(wikitext, cause):
    with pytest.raises(UnreadableDocument, match=cause):
        read_article("Zed", wikitext)


PIECES = "[[ ]] {{ }} {| |} | = ''' '' <ref> </ref> <nowiki> </nowiki> <math> </math>".split()
PIECES += ["<!--", "-->", "<b>", "(", ")", "*", ":", ";", "==", "[http://a ", "]"]
PIECES += [
    "\n",
    " ",
    ". ",
    ", ",
    "Zed",
    " is a tool.",
    "[[a|b]]",
    "{{nowrap|",
    "{{x}}",
    "&#1;",
    "&#983040;",
    "\x02",
    "%00",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_markup_gives_clean_text_and_true_offsets(wikitext):
    try:
        page = read_article("Zed", f"Zed is a tool. {wikitext}")
    except UnreadableDocument:
        return
    assert all(line and line.isprintable() and line == " ".join(line.split()) for line in page.text.split("\n"))
    for start, end, target in page.links:
        assert 0 <= start < end <= len(page.text) and target.isprintable()
        assert page.text[start:end] == page.text[start:end].strip()
    assert all(name in page.text for name in page.bold_names)


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("It is a client{{endash}}server tool in C{{music|sharp}}.", "It is a client–server tool in C#."),
        ("It has 2<sup>32</sup> keys since the 1<sup>st</sup>.<sup>[2]</sup>", "It has 2^32 keys since the 1st."),
        ("It is a tool. It is a client{{odd}}server bus. It is in F{{odd}} too.", "It is a tool."),
        ("'''Zed''' is a tool. ''Zed'''s parser is old.", "Zed is a tool. Zed's parser is old."),
        (r"It runs in <math>O(n^{2} \log n)</math> time.", "It runs in O(n^2 log n) time."),
        ("{{Italic disambiguation}}\nIt is a {{frac|5|1|4}}-inch disk.", "It is a 5 1/4-inch disk."),
    ],
)
def test_words_come_out_faithfully_or_not_at_all(wikitext, text):
    assert read_article("Zed", wikitext).text == text


def test_quoted_wikitext_is_no_markup():
    code = "<syntaxhighlight>\n== Fake ==\nOne is a compiler.\n</syntaxhighlight>"
    page = read_article("Zed", f"Zed is a tool.\n== Use ==\nIt runs.{code}<nowiki>[[Category:Bugs]]</nowiki>", True)
    assert (page.categories, [each[:2] for each in page.sections]) == ((), [("Use", "It runs.")])
