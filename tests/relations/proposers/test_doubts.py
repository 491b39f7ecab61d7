import pytest

from relations.proposers import doubts
from relations.proposers.candidates import from_claim
from relations.values.findings import Doubt, OutsideClaim


def doubt(parse, text, subject, relation, object):
    parsed = parse("Zed", f"Zed is an editor. {text}")
    return doubts.doubt_about(parsed, from_claim(parsed, OutsideClaim("test", subject, relation, object, text)))


@pytest.mark.parametrize(
    ("text", "object", "expected"),
    [
        ("Zed does not provide macros.", "macros", Doubt.NEGATED),
        ("Zed never supported macros.", "macros", Doubt.NEGATED),
        ("Zed no longer supports macros.", "macros", Doubt.NEGATED),
        ("Zed provides no macros.", "macros", Doubt.NEGATED),
        ("Zed provides neither plugins nor macros.", "macros", Doubt.NEGATED),
        ("Zed lacks macros.", "macros", Doubt.NEGATED),
        ("It does not provide plugins or macros.", "macros", Doubt.NEGATED),
        ("Zed will support macros.", "macros", Doubt.UNREAL),
        ("Zed could provide macros.", "macros", Doubt.UNREAL),
        ("Zed is planned to include macros.", "macros", Doubt.UNREAL),
        ("Zed is claimed to provide macros.", "macros", Doubt.UNREAL),
        ("Critics claim that Zed provides macros.", "macros", Doubt.UNREAL),
        ("Zed allegedly provides macros.", "macros", Doubt.UNREAL),
        ("If Zed supports macros, it is slow.", "macros", Doubt.UNREAL),
        ("Zed has many features.", "many features", Doubt.EMPTY),
        ("Zed provides this approach.", "approach", Doubt.EMPTY),
        ("Zed provides version 2.", "version 2", Doubt.EMPTY),
        ("Zed provides free and open-source tools.", "and open-source", Doubt.EMPTY),
        ("Zed provides macros.", "macros", ""),
        ("Zed provides in-memory buffers.", "in-memory buffers", ""),
        ("Zed is not free but provides macros.", "macros", ""),
        ("Zed not only supports macros, it is fast.", "macros", ""),
    ],
)
def test_only_plain_statements_are_free_of_doubt(parse, text, object, expected):
    assert doubt(parse, text, "Zed", "provides", object) == expected


def test_a_purpose_that_is_intended_is_still_a_purpose(parse):
    assert doubt(parse, "Zed is intended to edit source code.", "Zed", "usedFor", "edit source code") == ""


@pytest.mark.parametrize("text", ["Zed was developed by Acme.", "Acme developed Zed."])
def test_a_maker_and_its_product_cannot_swap(parse, text):
    assert doubt(parse, text, "Zed", "produces", "Acme") == Doubt.REVERSED
    assert doubt(parse, text, "Acme", "produces", "Zed") == ""


def test_the_topic_cannot_take_a_pronoun_from_a_newer_subject(parse):
    parsed = parse("Zed", "Zed is an editor. Emacs is a rival editor. It provides macros.")
    claim = OutsideClaim("test", "Zed", "provides", "macros", "It provides macros.")
    assert doubts.doubt_about(parsed, from_claim(parsed, claim)) == Doubt.ANTECEDENT
