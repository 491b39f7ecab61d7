import pytest

from relations.language.glossary import Glossary
from relations.proposers.curated import curated_findings
from relations.sources.mediawiki.wikitext import read_article

LEAD = "'''Heron''' is a [[web browser]]."


def facts(wikitext, title="Heron"):
    found = curated_findings(Glossary(read_article(title, wikitext)))
    for each in found:
        other = each.subject if each.object.is_topic else each.object
        assert each.sentence[other.start : other.end].strip()
    return {(each.subject.text, each.relation, each.object.text): each.score for each in found}


def test_an_infobox_and_a_short_description_state_facts():
    box = """{{Short description|Graphical web browser for phones}}{{Infobox software
    | Developer = {{plainlist|
    * [[Marsh, Reed and Fen]]<ref>{{cite web|title=a|b}}</ref>
    * Fen Labs, Inc. (since 2004)
    }}
    | author = Ada Pike<br/>Tom Roe and others, {{unknown|x}}
    | genre = [[Feed reader]], [[web scraping]]
    | license = [[GPL]] }}"""
    assert set(facts(box + LEAD)) == {
        ("Heron", "isa", "graphical web browser"),
        *((maker, "produces", "Heron") for maker in ("Marsh, Reed and Fen", "Fen Labs, Inc.", "Ada Pike")),
        ("Heron", "isa", "feed reader"),
        ("Heron", "usedFor", "web scraping"),
    }


@pytest.mark.parametrize(
    ("category", "kinds"),
    [
        ("Free web browsers", {"web browser", "free software"}),
        ("Linux email clients written in C", {"email client"}),
        ("1998 software", set()),
        ("Articles with example code", set()),
        ("Pages using infobox software with unknown parameters", set()),
        ("Data management", set()),
        ("History of web browsers", set()),
        ("Fen Systems", set()),
    ],
)
def test_only_a_category_of_things_says_what_they_are(category, kinds):
    assert {kind for _, _, kind in facts(f"{LEAD} [[Category:{category}]]")} == kinds


def test_a_page_that_only_shares_the_subject_is_no_member():
    assert not facts("A '''cookie''' is a piece of data. [[Category:Web browsers]]", "Cookie")
    assert not facts("This is a list of browsers. [[Category:Web browsers]]", "List of web browsers")
    assert max(facts("'''Heron''' is a company. [[Category:Web browsers]]").values()) < 0.8
