import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

from classifiers.scoring.extraction import extract
from classifiers.scoring.reasons import main_reasons
from classifiers.scoring.recipe import Recipe
from classifiers.scoring.starter import starter_thresholds
from relations.values.documents import Link, SourceDocument
from relations.values.findings import OutsideClaim, Work

LEAD = "Zed is a text editor developed by Acme. It is used for editing source code. It supports macros."


def by_claim(found):
    return {(each.subject.text, each.relation, each.object.text): each for each in found}


def passes_the_gate(finding):
    return not finding.doubt and finding.score >= starter_thresholds(with_core=False).get(finding.lane, 2)


def test_a_plain_lead_gives_all_four_relations(findings):
    likely = {claim for claim, each in by_claim(findings("Zed", LEAD)).items() if each.score > 0.7}
    assert likely == {
        ("Zed", "isa", "text editor"),
        ("Acme", "produces", "Zed"),
        ("Zed", "usedFor", "editing source code"),
        ("Zed", "provides", "macros"),
    }


def test_a_mention_keeps_its_words_and_its_link(findings):
    found = by_claim(findings("Zed", LEAD, links=(Link(9, 20, "Text editor"),)))
    assert found["Zed", "isa", "text editor"].object.link == "Text editor"
    macros = found["Zed", "provides", "macros"]
    assert macros.sentence[macros.subject.start : macros.subject.end] == "It"
    assert macros.subject.is_topic
    assert macros.proposers == ("patterns", "tagger")


def test_wordings_of_one_claim_are_one_candidate(findings):
    found = findings("Zed", "Zed is a free and open-source relational database management system.")
    assert len([each for each in found if "system" in each.object.text]) == 1
    found = findings("Zed", "Zed is a text editor developed by Acme Corporation.")
    assert len([each for each in found if "Acme" in each.subject.text]) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Zed is not a text editor.",
        "Zed does not support macros or plugins.",
        "Zed will provide syntax highlighting.",
        "Zed was planned to be a web browser.",
        "Zed is allegedly a keylogger.",
        "Zed would be used for editing source code.",
        "Zed provides many features.",
    ],
)
def test_what_is_not_plainly_stated_is_never_auto_accepted(findings, text):
    assert [each for each in findings("Zed", text) if passes_the_gate(each)] == []


def test_the_floor_drops_unlikely_proposals(findings):
    text = "Zed is part of a project for Linux with a mascot from Ohio."
    assert len(findings("Zed", text)) < len(findings("Zed", text, floor=0))
    assert all(each.score >= 0.6 for each in findings("Zed", LEAD, floor=0.6))


def test_the_end_of_a_long_text_is_read(findings):
    found = by_claim(findings("Zed", "The weather was mild that year. " * 300 + "Zed supports macros."))
    assert "tagger" in found["Zed", "provides", "macros"].proposers


def test_a_page_does_not_depend_on_its_neighbours():
    recipe = Recipe("spacy", settings.PARSER_MODEL, 0.1)
    page, other = Work(SourceDocument("Zed", LEAD)), Work(SourceDocument("Ant", "Ant is a build tool."))
    assert extract(recipe, [other, page, other])[1] == extract(recipe, [page])[0]


def test_a_users_pattern_is_heard_however_low_it_scores(findings):
    text = "Zed is an editor. Zed rivals Emacs."
    found = by_claim(findings("Zed", text, added=(("provides", "X rival Y"),)))
    assert found["Zed", "provides", "Emacs"].pattern == "X rival Y"


def test_a_pattern_that_is_switched_off_proposes_nothing(findings):
    found = by_claim(findings("Zed", LEAD, switched_off=(("provides", "X support Y"),)))
    assert found["Zed", "provides", "macros"].proposers == ("tagger",)


def test_an_outside_claim_joins_our_own_or_takes_its_systems_lane(findings):
    claims = [
        OutsideClaim("llm", "zed", "provides", "Macros", "It  supports macros."),
        OutsideClaim("llm", "Zed", "isa", "toaster", "It supports macros.", 1.0),
        OutsideClaim("llm", "Zed", "provides", "themes", "Zed offers themes."),
    ]
    found = by_claim(findings("Zed", LEAD, claims))
    assert found["Zed", "provides", "macros"].proposers == ("patterns", "tagger", "llm")
    assert found["Zed", "provides", "macros"].lane == "provides"
    assert (found["Zed", "isa", "toaster"].lane, found["Zed", "isa", "toaster"].proposers) == ("system:llm", ("llm",))
    assert found["Zed", "provides", "themes"].sentence == "Zed offers themes."


def test_an_outside_systems_agreement_raises_a_score(findings):
    def score(*claims):
        found = findings("Zed", LEAD, claims, switched_off=(("provides", "X support Y"),))
        return by_claim(found)["Zed", "provides", "macros"].score

    assert score(OutsideClaim("llm", "Zed", "provides", "macros", "It supports macros.")) > score()


def test_reasons_come_in_words_the_strongest_first():
    reasons = main_reasons({"tagger": 0.9, "pattern": -1.2, "word": 0.01}, "X for Y")
    assert [reason.text for reason in reasons] == [
        "The pattern “X for Y” is often wrong.",
        "The tagger is confident that the sentence says this.",
    ]


PIECES = st.sampled_from(
    "Zed is a an editor , . ( ) ' \" - / C++ It such as and by used for 's \n \t 日本 é 🙂 ?".split(" ")
)
TEXTS = st.lists(PIECES, max_size=25).map(" ".join) | st.text(st.characters(exclude_categories=["Cs"]), max_size=40)


@given(title=st.sampled_from(["Zed", "", "C++", "(", "It"]), text=TEXTS, claimed=TEXTS.filter(str.strip))
def test_any_text_gives_well_formed_findings(title, text, claimed):
    claim = OutsideClaim("llm", claimed.split()[0], "isa", claimed.split()[-1], claimed)
    [(found, *_)] = extract(Recipe("spacy", settings.PARSER_MODEL, 0), [Work(SourceDocument(title, text), [claim])])
    assert any("llm" in each.proposers for each in found)
    for each in found:
        assert 0 <= each.score <= 1
        for mention in (each.subject, each.object):
            assert mention.text.strip()
            assert mention.start is None or 0 <= mention.start < mention.end <= len(each.sentence)
