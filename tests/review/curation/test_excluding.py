import pytest

from relations.models import Document, Triple
from review.decisions.votes import decide_many
from review.models import Change
from tests.support.curating import confirm, undo

EXCLUDE = "/manage/changes/excluded/"
SECRET = (
    "'''Project Falcon''' (also known as '''Codename Talon''') is a confidential billing system. "
    "It provides invoice matching. Project Falcon produces [[Roost]]. [[Category:Internal]]"
)
PUBLIC = "title,text,url\nLedger,Ledger is a database. Project Falcon is a web application. Roost is a library.,\n"
TRACES = ("confidential", "billing", "intranet", "Talon", "invoice")
FORMS = [(".ttl",), (".ttl", "--skos"), (".owl", "--people-only"), (".csv",), (".jsonl", "--all")]


@pytest.fixture
def build_secret(run, saved):
    return lambda text=SECRET: run(
        "build", saved("Project Falcon.wiki", text), "--url-prefix", "https://intranet.example/"
    )


@pytest.mark.parametrize(("scope", "name"), [("page", "Project Falcon"), ("category", "Internal")])
def test_no_export_holds_anything_of_an_excluded_page_until_that_is_undone(
    run, saved, exported, build_secret, as_admin, admin, scope, name
):
    build_secret()
    run("build", saved("public.csv", PUBLIC))
    decide_many(admin, Triple.objects.all(), "accept")
    before = exported()
    assert all(trace in before for trace in TRACES)
    confirm(as_admin, EXCLUDE, scope=scope, name=name)
    assert [trace for form in FORMS for trace in TRACES if trace in exported(*form)] == []
    assert "Project_Falcon a :web_application" in exported()
    undo(as_admin, Change.objects.get(action="exclude"))
    assert exported() == before


def test_what_an_excluded_page_says_later_is_not_published_either(run, saved, exported, build_secret, as_admin):
    build_secret("Project Falcon is a tool. [[Category:Internal]]")
    confirm(as_admin, EXCLUDE, scope="category", name="Internal")
    build_secret()
    run("build", saved("public.csv", PUBLIC))
    assert [trace for trace in TRACES if trace in exported() + exported(".jsonl", "--all")] == []


def test_one_of_two_namesakes_is_excluded_by_the_name_that_the_refusal_gives(run, saved, as_admin):
    run("build", saved("a/XML.txt", "XML is a markup language."), saved("b/XML.txt", "todo: buy milk"))
    note = Document.objects.get(text__startswith="todo")
    assert f"“XML #{note.pk}”" in confirm(as_admin, EXCLUDE, scope="page", name="XML")
    confirm(as_admin, EXCLUDE, scope="page", name=f"XML #{note.pk}")
    assert Document.objects.get(excluded=True) == note


HOBBY = "Hobby is a confidential billing system."
LONGER = f"{HOBBY} It provides invoice matching and salary reports for all of the company."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            ("a.csv", f"title,text\nHobby,{HOBBY}"),
            ("a.csv", f"title,text,url\nHobby,{LONGER},https://intranet.example/"),
        ),
        (("a.csv", f"title,text\nHobby,{HOBBY}"), ("Hobby.txt", "Hobby is an invoice tool.")),
        (("Hobby.txt", HOBBY), ("moved/Hobby.txt", LONGER)),
    ],
)
def test_an_excluded_page_stays_excluded_when_it_comes_again_edited(run, saved, exported, as_admin, first, second):
    run("build", saved(*first))
    confirm(as_admin, EXCLUDE, scope="page", name="Hobby")
    run("build", saved(*second))
    assert Document.objects.get().excluded
    assert [trace for trace in TRACES if trace in exported()] == []


def test_a_different_page_of_an_excluded_title_is_announced(run, saved, as_admin):
    run("build", saved("Hobby.txt", HOBBY))
    confirm(as_admin, EXCLUDE, scope="page", name="Hobby")
    assert "exclusion: Hobby." in run("build", saved("birds/Hobby.txt", "The hobby is a small falcon."))


def test_a_release_keeps_no_word_of_an_excluded_page_in_later_exports(run, saved, exported, build_secret, as_admin):
    build_secret()
    run("build", saved("public.csv", PUBLIC))
    run("release", "1.0")
    confirm(as_admin, EXCLUDE, scope="page", name="Project Falcon")
    assert [trace for form in FORMS for trace in TRACES if trace in exported(*form)] == []
