import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology_builder.web.browse import views
from ontology_builder.web.browse.picture import BOX_WIDTH, MOST_A_SIDE, Neighbour, fair_share, side_by_side, stacked
from relations.models import Term, Triple
from relations.ontology import tree
from relations.terms.search import search_terms
from review.audit.thresholds import stop_rejecting
from review.decisions import votes
from review.models import Change
from review.queue import overlap
from tests.support.curating import HIGH, build, confirm, statuses, term, text_of, triple, undo
from tests.support.factories import make_term, make_triple, make_user

pytestmark = pytest.mark.usefixtures("no_core")


@pytest.fixture
def browsers(db):
    build(
        "Browsers",
        ("Firefox", "isa", "browser", HIGH),
        ("browser", "isa", "client", HIGH),
        ("Mozilla", "produces", "Firefox", HIGH),
        ("Firefox", "provides", "privacy", 0.43),
        categories=["Web"],
    )
    for title in ("Clients", "Servers"):  # a general class needs several witnesses for its parent
        build(title, ("browser", "isa", "client", HIGH))
    build("Editors", ("Vim", "isa", "editor", HIGH), ("Vim", "isa", "religion", 0.21), categories=["Tools"])


def found(client, text):
    return [each.label for each, _ in client.get("/terms/", {"q": text}).context["found"]]


def listed(client, **filter):
    rows = client.get("/triples/", filter).context["rows"]
    return [f"{row['triple'].subject} {row['triple'].object}" for row in rows]


def test_search_puts_whole_names_first(as_annotator):
    for label in ("JavaScript", "embedded Java", "Java"):
        make_term(label)
    make_term("Oak", aliases=["java"])
    make_term("Python")
    assert found(as_annotator, " java ") == ["Java", "Oak", "JavaScript", "embedded Java"]
    assert found(as_annotator, "java embedded") == ["embedded Java"]
    assert found(as_annotator, "[") == []


@pytest.mark.parametrize(
    "text, label",
    [("c++", "C++"), ("100%", "100% Java"), ("яндекс", "Yandex"), ("électron", "Électron"), ('"', "inch")],
)
def test_search_takes_signs_and_other_scripts_literally(as_annotator, text, label):
    for other in ("C", "C++", "100% Java", "1000", "Électron"):
        make_term(other)
    make_term("Yandex", aliases=["Яндекс"])
    make_term("inch", aliases=['5" disk'])
    assert found(as_annotator, text) == [label]


def test_tree_shows_accepted_links_level_by_level(browsers, as_annotator):
    def level(address):
        return [(node.term.label, node.children) for node in as_annotator.get(address).context["branch"].nodes]

    assert sorted(level("/terms/")) == [("client", 1), ("editor", 1)]
    assert level(f"/terms/{term('client').pk}/children/") == [("browser", 1)]
    assert level(f"/terms/{term('browser').pk}/children/") == [("Firefox", 0)]


def test_a_long_branch_comes_in_parts(db, monkeypatch):
    monkeypatch.setattr(tree, "BRANCH_SIZE", 2)
    build("Shells", *((name, "isa", "shell", HIGH) for name in ("Zsh", "Bash", "Ksh")))
    first = tree.children(term("shell"))
    rest = tree.children(term("shell"), first.next_start)
    assert [node.term.label for node in first.nodes + rest.nodes] == ["Bash", "Ksh", "Zsh"]
    assert rest.next_start is None


def test_ancestors_stop_at_a_cycle(admin):
    for child, parent in ("ab", "bc", "ca"):
        votes.cast(admin, make_triple(child, "isa", parent), "accept", "adjudication")
    assert [each.label for each in tree.ancestors(term("a"))] == ["c", "b"]


def test_term_page_has_its_facts_with_evidence(browsers, as_annotator):
    build("Again", ("Firefox", "isa", "browser", 0.9))
    response = as_annotator.get(f"/terms/{term('Firefox').pk}/")
    page = text_of(response)
    assert [(group.heading, group.size) for group in response.context["groups"]] == [("Is a", 1), ("Produced by", 1)]
    assert '<mark class="subject">Mozilla</mark> produces <mark class="object">Firefox</mark>.' in page
    assert "https://wiki.example/Browsers" in page and "1 more sentence" in page
    assert "1 waiting for review" in page and "privacy" not in page
    assert [each.label for each in response.context["ancestors"]] == ["client", "browser"]
    assert {box.neighbour.label for box in response.context["pictures"]["wide"].boxes} == {"browser", "Mozilla"}
    assert "/manage/" not in page


@given(st.lists(st.integers(0, 12), max_size=4), st.integers(0, MOST_A_SIDE), st.sampled_from([side_by_side, stacked]))
def test_picture_holds_every_relation_without_overlap(sizes, right, lay_out):
    groups = [[Neighbour(at, "x", "class", str(link)) for at in range(size)] for link, size in enumerate(sizes)]
    left = fair_share(groups)
    assert {each.link for each in left} == {group[0].link for group in groups if group}
    picture = lay_out(Neighbour(0, "x", "class"), left, [Neighbour(0, "x", "class")] * right)
    corners = [(box.x, box.y) for box in [*picture.boxes, picture.centre]]
    assert len(set(corners)) == min(sum(sizes), MOST_A_SIDE) + right + 1
    assert all(0 <= x <= picture.width - BOX_WIDTH and 15 <= y <= picture.height - 15 for x, y in corners)


def test_table_filters(browsers, as_admin):
    stop_rejecting(None)
    assert listed(as_admin, status="queued") == ["Firefox privacy", "Vim religion"]
    assert listed(as_admin, status="queued", order="score") == ["Vim religion", "Firefox privacy"]
    assert listed(as_admin, relation="produces") == ["Mozilla Firefox"]
    assert listed(as_admin, q="RELIG") == listed(as_admin, max_score=0.3) == ["Vim religion"]
    assert (
        listed(as_admin, category="tools") == listed(as_admin, page_title="editors") == ["Vim editor", "Vim religion"]
    )
    assert listed(as_admin, object=term("Firefox").pk) == ["Mozilla Firefox"]
    assert len(listed(as_admin, term=term("Firefox").pk, status="ontology")) == 2


@pytest.mark.parametrize("order", ["-score", "subject__label"])
def test_the_pages_of_a_list_add_up_to_it(browsers, as_admin, monkeypatch, order):
    whole = listed(as_admin, order=order)
    for size in (1, 2, 4):
        monkeypatch.setattr(views, "PAGE_SIZE", size)
        pages = [listed(as_admin, order=order, page=number + 1) for number in range(math.ceil(len(whole) / size))]
        assert sum(pages, []) == whole


@pytest.mark.parametrize("query", ["min_score=high", "min_score=nan", "status=odd", "term=" + "9" * 30, "q=%00"])
def test_a_bad_filter_is_named_and_lists_nothing(browsers, as_admin, query):
    response = as_admin.get(f"/triples/?{query}")
    assert 'role="alert"' in text_of(response) and response.context["rows"] == []


def test_triple_page_says_why(browsers, as_admin):
    page = text_of(as_admin.get(f"/triples/{triple('Firefox', 'provides', 'privacy').pk}/"))
    assert "0.43" in page and "accepted from 0.80" in page
    assert re.search(r"raises</span> The tagger is confident.*lowers</span> The words around", page, re.S)


def test_annotators_see_no_score_until_people_have_decided(browsers, as_annotator, annotator):
    queued, accepted = triple("Firefox", "provides", "privacy"), triple("Vim", "isa", "editor")
    for address in (f"/triples/{queued.pk}/", f"/triples/{accepted.pk}/", "/triples/", f"/terms/{queued.subject_id}/"):
        assert not re.search(r"0\.43|0\.95|The tagger", text_of(as_annotator.get(address)))
    assert len(listed(as_annotator, min_score=0.9)) == 6
    assert listed(as_annotator, order="-score") == []
    votes.cast(annotator, queued, "accept")
    assert "0.43" in text_of(as_annotator.get(f"/triples/{queued.pk}/"))


def test_a_first_verdict_is_veiled_until_the_second(browsers, as_annotator, annotator):
    overlapped, first = triple("Firefox", "provides", "privacy"), make_user("bob")
    votes.cast(first, overlapped, "accept")
    overlap.note_verdict(overlapped.pk, first)
    for address in (f"/triples/{overlapped.pk}/", "/triples/", f"/terms/{overlapped.object_id}/"):
        assert not re.search("bob|badge accepted", text_of(as_annotator.get(address)))
    assert listed(as_annotator, status="accepted") == []
    assert listed(as_annotator, status="queued", q="privacy") == ["Firefox privacy"]
    assert "nothing to send back" in confirm(as_annotator, f"/triples/{overlapped.pk}/send-back/")
    votes.cast(annotator, overlapped, "accept")
    assert "bob" in text_of(as_annotator.get(f"/triples/{overlapped.pk}/"))


def test_the_tree_does_not_give_a_first_verdict_away(browsers, as_annotator, as_admin):
    overlapped, first = triple("Vim", "isa", "religion"), make_user("bob")
    votes.cast(first, overlapped, "accept")
    overlap.note_verdict(overlapped.pk, first)
    Triple.objects.filter(pk=overlapped.pk).update(score=1)  # so that the trail goes through it
    vim, below = f"/terms/{overlapped.subject_id}/", f"/terms/{overlapped.object_id}/children/"
    for address, word in {"/terms/": "religion", "/terms/?q=Vim": "religion", vim: "religion", below: "Vim"}.items():
        assert word in text_of(as_admin.get(address)) and word not in text_of(as_annotator.get(address))
    assert "1 waiting for review" in text_of(as_annotator.get(vim))


def test_anyone_sends_a_fact_back_and_it_stays_back(browsers, as_annotator, as_admin):
    fact = triple("Vim", "isa", "editor")
    address = f"/triples/{fact.pk}/send-back/"
    assert "back to review: too vague" in confirm(as_annotator, address, comment="too vague")
    assert "nothing to send back" in confirm(as_annotator, address)
    build("Later", ("Vim", "isa", "editor", 0.99))
    assert statuses()["Vim isa editor"] == "queued"
    assert "too vague" in text_of(as_admin.get(f"/terms/{fact.subject_id}/"))
    assert "too vague" not in text_of(as_annotator.get(f"/terms/{fact.subject_id}/"))
    undo(as_admin, Change.objects.get(action="send_back"))
    assert statuses()["Vim isa editor"] == "auto_accepted"


def test_only_an_admin_reopens_a_rejection(browsers, admin, as_annotator, as_admin):
    wrong = triple("Vim", "isa", "religion")
    votes.cast(admin, wrong, "reject", "adjudication")
    confirm(as_annotator, f"/triples/{wrong.pk}/send-back/")
    assert statuses()["Vim isa religion"] == "rejected"
    confirm(as_admin, f"/triples/{wrong.pk}/send-back/")
    assert statuses()["Vim isa religion"] == "queued"


@pytest.mark.parametrize("elsewhere", ["https://other.example/", "//other.example/", "logout"])
def test_the_way_back_stays_on_this_site(browsers, as_annotator, elsewhere):
    fact = triple("Vim", "isa", "editor")
    assert as_annotator.post(f"/triples/{fact.pk}/send-back/", {"next": elsewhere}).url == f"/triples/{fact.pk}/"


def test_labels_stay_text(browsers, as_admin):
    markup = '<b x="1">'
    Term.objects.filter(label="editor").update(label=markup, aliases=[markup], url="javascript:x()")
    pk, fact = term(markup).pk, triple("Vim", "isa", markup).pk
    as_admin.post(f"/triples/{fact}/send-back/", {"comment": markup})
    pages = ["/manage/changes/", "/terms/?q=<b", f"/terms/{pk}/", "/triples/", f"/triples/{fact}/"]
    for address in pages + [f"/manage/terms/{pk}/{action}/" for action in ("edit", "merge", "split", "block")]:
        page = as_admin.get(address).text
        assert "&lt;b x=" in page and "<b x=" not in page and "javascript:" not in page


def test_the_tree_opens_and_a_fact_goes_back_in_chromium(browse_as, browsers, annotator):
    tab = browse_as(annotator)
    tab.goto("/terms/")
    for parent in ("client", "browser"):
        tab.locator("summary", has_text=f"Terms below {parent}").click()
    tab.get_by_role("link", name="Firefox").click()
    tab.get_by_role("button", name="Send back").first.click()
    assert "back to review" in tab.locator(".notice.success").inner_text()
    assert statuses()["Firefox isa browser"] == "queued"


@pytest.mark.parametrize("typed", ["web search engines", "web-search engine"])
def test_search_ignores_number_and_hyphens(typed):
    build("Bing", ("Bing", "isa", "web search engine", 0.95))
    assert search_terms(typed)[0].label == "web search engine"
