import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.language.glossary import Glossary
from relations.lib.errors import UserError
from relations.proposers.candidates import propose
from relations.proposers.patterns.matching import MOST_MATCHES, Matcher
from relations.proposers.patterns.syntax import builtin_patterns, parse_pattern


def proposed(parsed, patterns=None):
    candidates = propose(parsed, Matcher(patterns or builtin_patterns()), None)
    return {(each.subject.text, each.relation, each.object.text) for each in candidates}


@pytest.mark.parametrize(
    ("title", "text", "triple"),
    [
        ("Gzip", "Gzip is a file format.", ("Gzip", "isa", "file format")),
        ("Gzip", "Gzip is a file format and a program.", ("Gzip", "isa", "program")),
        ("Zed", "Zed is a new form of software distribution.", ("Zed", "isa", "software distribution")),
        ("Zed", "Zed is one of the most popular text editors.", ("Zed", "isa", "text editors")),
        ("Redis", "Redis, an in-memory database, was created in Italy.", ("Redis", "isa", "in-memory database")),
        ("Web", "People use web browsers such as Firefox, Chrome and Safari.", ("Safari", "isa", "web browsers")),
        ("Lisp", "John McCarthy designed the programming language Lisp.", ("Lisp", "isa", "programming language")),
        ("Gzip", "Gzip is a program used to compress files.", ("Gzip", "usedFor", "compress files")),
        ("Emacs", "Emacs allows users to create and edit documents.", ("Emacs", "usedFor", "create documents")),
        ("Pandoc", "Pandoc is a program that converts documents.", ("Pandoc", "usedFor", "converts documents")),
        ("Redis", "Redis was created by Salvatore Sanfilippo.", ("Salvatore Sanfilippo", "produces", "Redis")),
        ("Git", "Git is a tool designed and developed by Linus Torvalds.", ("Linus Torvalds", "produces", "Git")),
        ("Zed", "Zed was developed by the University of Kent.", ("University of Kent", "produces", "Zed")),
        ("Kafka", "Kafka is a broker that provides replication and storage.", ("Kafka", "provides", "storage")),
        ("Acme", "Acme is a vendor. It offers technical support.", ("Acme", "provides", "technical support")),
        ("Acme", "Acme is a vendor. The company develops and sells compilers.", ("Acme", "produces", "compilers")),
        ("notes", "PostgreSQL is a database. It supports triggers.", ("PostgreSQL", "provides", "triggers")),
    ],
)
def test_the_builtin_patterns_read_each_construction(parse, title, text, triple):
    assert triple in proposed(parse(title, text))


def test_a_pronoun_follows_a_newer_subject(parse):
    found = proposed(parse("Ant", "Ant is a build tool. Ninja is a rival system. It provides parallel builds."))
    assert ("Ninja", "provides", "parallel builds") in found
    assert ("Ant", "provides", "parallel builds") not in found


def test_acronyms_and_bold_names_stand_for_the_topic(parse):
    text = "The Domain Name System (DNS), once Namey, is a naming system. DNS provides lookups. Namey provides caches."
    candidates = propose(parse("Domain Name System", text, bold_names=("Namey",)), Matcher(builtin_patterns()), None)
    assert {each.subject.text for each in candidates if each.subject.is_topic} == {"Domain Name System", "DNS", "Namey"}


def test_the_first_papers_pattern_takes_any_word_for_its_star(parse):
    parsed = parse("Zed", "Zed is a relatively new flavour of markup.")
    assert proposed(parsed, [parse_pattern("isa", "X be a * of Y")]) == {("Zed", "isa", "markup")}


def test_spelling_variants_are_one_pattern():
    assert parse_pattern("isa", "X  is an Y").steps == parse_pattern("isa", "X be a Y").steps


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X be a", "one X"),
        ("X be X", "one X"),
        ("X|Y be a Y", "one X"),
        ("for X be Y", "between two words"),
        ("X be used for Y to", "between two words"),
        ("X be (a+)+ Y", "not a word"),
        ("X be used for|in Y", "pattern of its own"),
        ("X * * * * * * Y", "at most 7"),
        ("X " + "a " * 200 + "Y", "at most 300"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_pattern("isa", text)


def test_the_widest_pattern_on_the_longest_lists_is_bounded(parse):
    names = ", ".join(f"Tool{number}" for number in range(25))
    tree = parse("Zed", f"{names} provide {names} for {names} for {names} for {names}.").trees[0]
    assert len(Matcher([parse_pattern("provides", "X * * for * for * for Y")]).matches(tree)) <= MOST_MATCHES


WORDS = st.sampled_from("X Y * be a of for , 's that to such as used|made provide | the".split())


@given(st.lists(WORDS, max_size=8).map(" ".join) | st.text(max_size=20))
def test_any_text_is_a_working_pattern_or_a_clear_refusal(parse, text):
    try:
        pattern = parse_pattern("usedFor", text)
    except UserError:
        return
    assert parse_pattern("usedFor", pattern.text) == pattern
    parsed = parse("Gzip", "Gzip, a tool of GNU's, is used for backups and provides compression.")
    assert all(relation == "usedFor" for _, relation, _ in proposed(parsed, [pattern]))


@pytest.mark.parametrize("verb", ["support", "supports", "supported", "supporting"])
def test_endings_do_not_matter(parse, verb):
    parsed = parse("Zed", "Zed supports macros. Editors support themes.")
    assert len(proposed(parsed, [parse_pattern("provides", f"X {verb} Y")])) == 2


def test_a_hyphenated_word_matches_only_whole(parse):
    parsed = parse("Zed", "Zed is a front-end for debuggers. Ant is an end for builds.")
    assert proposed(parsed, [parse_pattern("usedFor", "X be a front-end for Y")]) == {("Zed", "usedFor", "debuggers")}


@pytest.mark.parametrize(
    ("title", "text", "other"),
    [
        ("Zed", "Zed and Ant are editors. Ant provides macros.", "Ant"),
        ("Zed", "Zed is an editor by Ant. Ant provides macros.", "Ant"),
        ("Zed", "Zed, by Ant, is an editor. Ant provides macros.", "Ant"),
        ("FTPS", "FTPS is a protocol. FTP provides transfers.", "FTP"),
    ],
)
def test_a_second_subject_a_maker_and_a_near_name_are_not_the_topic(parse, title, text, other):
    parsed = parse(title, text, bold_names=(title, "Ant"))
    assert not parsed.topic.is_named(other) and not Glossary(parsed.document).may_name_topic(other)
