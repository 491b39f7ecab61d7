import pytest

from relations.proposers.tagger import Tagger
from relations.proposers.tagger.tagger import SHIPPED

QUILLBASE = (
    "Quillbase is a relational database management system developed by Harrow Labs. "
    "It is used for storing medical records. It supports replication and full-text search."
)


def claims(tagger, title, text, least=0.5):
    return {
        (fact.subject and text[slice(*fact.subject)], fact.relation, fact.object and text[slice(*fact.object)])
        for fact in tagger.read(title, text).facts
        if fact.probability >= least
    }


def test_finds_each_relation_and_resolves_pronouns_to_the_topic(tagger):
    assert claims(tagger, "Quillbase (software)", QUILLBASE) == {
        (None, "isa", "relational database management system"),
        ("Harrow Labs", "produces", None),
        (None, "usedFor", "storing medical records"),
        (None, "provides", "replication"),
        (None, "provides", "full-text search"),
    }


@pytest.mark.parametrize("title", ["", "minutes-2031"])
def test_names_the_subject_when_the_title_is_no_help(tagger, title):
    assert claims(tagger, title, QUILLBASE) >= {
        ("Quillbase", "isa", "relational database management system"),
        ("Harrow Labs", "produces", "Quillbase"),
        ("Quillbase", "usedFor", "storing medical records"),
    }


def test_finds_facts_that_are_not_about_the_topic(tagger):
    text = "Lintel is a build tool. It works with programming languages such as Fortran and C++."
    assert claims(tagger, "Lintel", text) >= {
        ("Fortran", "isa", "programming languages"),
        ("C++", "isa", "programming languages"),
    }


def test_does_not_believe_a_negated_claim(tagger):
    text = "Quillbase is a database. It does not support replication."
    assert (None, "provides", "replication") not in claims(tagger, "Quillbase", text)


def test_reads_to_the_end_of_a_long_text(tagger):
    text = "The meeting was moved to the following week. " * 200 + "Harrow Labs developed Quillbase."
    assert ("Harrow Labs", "produces", None) in claims(tagger, "Quillbase", text)


def test_judges_and_mends_a_parsers_span(tagger):
    reading = tagger.read("Quillbase", QUILLBASE)
    start = QUILLBASE.index("relational")
    right, overlong = (start, QUILLBASE.index(" developed")), (start, QUILLBASE.index(" Harrow"))
    assert reading.probability(None, "isa", overlong) > 0.9 > 0.1 > reading.probability(None, "provides", overlong)
    assert reading.fit(right) > 0.9 > 0.1 > reading.fit(overlong)
    assert reading.mend(overlong) == right


def test_a_page_reads_the_same_whatever_was_read_before(tagger):
    before = tagger.read("Quillbase", QUILLBASE).facts
    tagger.read("Lintel", "Lintel is a build tool. " * 80)
    assert tagger.read("Quillbase", QUILLBASE).facts == before


@pytest.mark.parametrize("text", ["", " \n", ".", "\0", "\ud800", "x" * 5000, "数据库" * 200, "( " * 600])
def test_text_without_statements_has_no_likely_facts(tagger, text):
    assert claims(tagger, "Quillbase", text) == set()


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="no tagger.onnx"):
        Tagger(tmp_path)


def test_the_model_stays_within_its_size_limit():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 35_000_000
