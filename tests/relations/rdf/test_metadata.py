import pytest

WIKIPEDIA = "Gzip,Gzip is a file format.,https://en.wikipedia.org/wiki/Gzip\n"
PRIVATE = "Project Falcon,Project Falcon is a billing system.,\n"


@pytest.mark.parametrize(
    ("rows", "origin", "licence"),
    [
        (WIKIPEDIA, "them, read from Wikipedia.", "license <https://creativecommons.org/licenses/by-sa/4.0/>"),
        (WIKIPEDIA + PRIVATE, "from Wikipedia and other sources.", "No licence is stated for the rest."),
        (PRIVATE, "between them.", 'license "No licence is stated."'),
    ],
)
def test_the_description_and_the_licence_follow_the_sources(run, saved, exported, rows, origin, licence):
    run("build", saved("a.csv", f"title,text,url\n{rows}"))
    run("release", "1.0")
    for text in exported(), exported(".ttl", "--release", "1.0"):
        assert origin in text and licence in text
        assert ("wikipedia" in text.lower()) == (WIKIPEDIA in rows)


def test_a_release_does_not_fix_the_licence_of_later_exports_but_a_choice_does(run, saved, exported):
    run("build", saved("a.csv", f"title,text,url\n{WIKIPEDIA}"))
    run("release", "1.0")
    run("build", saved("b.csv", f"title,text,url\n{PRIVATE}"))
    assert "for the rest" in exported()
    exported(".ttl", "--license", "Ours", "--remember")
    assert 'license "Ours"' in exported()
