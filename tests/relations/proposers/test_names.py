import pytest

from relations.values.definitions import ready_made

ADDED = tuple((name, text) for name, definition in ready_made().items() for text in definition.patterns)
ADDED += (("licensedUnder", "X be released under Y"), ("solves", "X solve Y"), ("forkedAs", "Y be a fork of X"))


@pytest.mark.parametrize(
    ("text", "relation", "objects"),
    [
        ("Zed is an editor written in the C programming language.", "writtenIn", {"C"}),
        ("Zed is an editor. It is written in C. Its author is Ann.", "writtenIn", {"C"}),
        ("Zed is an editor. The code was written in 1999 in C++ and Lua.", "writtenIn", {"C++", "Lua"}),
        ("Zed is an editor that was written in the 1970s.", "writtenIn", set()),
        (
            "Zed runs on many systems, including Mac OS X, iOS (since 2012) and OS/2.",
            "runsOn",
            {"Mac OS X", "iOS", "OS/2"},
        ),
        ("Zed is a game developed by Fakt Software for Linux-based phones.", "runsOn", {"Linux"}),
        ("Zed (short for Zany Editor) is an editor for writing prose.", "runsOn", set()),
        ("Zed is released as free software under the terms of the BSD license.", "licensedUnder", {"BSD license"}),
        ("Zed is a forum that supports PostgreSQL.", "worksWith", {"PostgreSQL"}),
        ("Zed is a community-developed fork of MySQL.", "basedOn", {"MySQL"}),
        ("Zed is part of the GNU Project.", "partOf", {"GNU Project"}),
        ("Zed solves linear equations.", "solves", {"linear equations"}),
    ],
)
def test_what_is_said_of_the_topic(findings, text, relation, objects):
    found = [each for each in findings("Zed", text, added=ADDED) if each.relation == relation]
    assert {each.object.text for each in found} == objects
    assert all(each.subject.is_topic and each.lane == relation and each.view for each in found)


def test_a_pattern_may_start_with_its_object(findings):
    [found] = [each for each in findings("Zed", "Zed is a fork of Vim.", added=ADDED) if each.relation == "forkedAs"]
    assert (found.subject.text, found.object.text) == ("Vim", "Zed")


def test_a_denied_claim_is_in_doubt(findings):
    found = findings("Zed", "Zed is an editor. It does not run on Windows.", added=ADDED)
    assert [each.doubt for each in found if each.relation == "runsOn"] == ["negated"]
