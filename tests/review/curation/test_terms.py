import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from ontology_builder.services.history import undo as undo_change
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from relations.models import Evidence, Term, Triple
from review.curation import identity, terms
from review.decisions import updating, votes
from review.models import Change, Vote
from tests.support.curating import HIGH, LOW, build, confirm, state, statuses, term, text_of, triple, undo
from tests.support.factories import make_user

pytestmark = pytest.mark.usefixtures("no_core")


def address(label, action):
    return f"/manage/terms/{term(label).pk}/{action}/"


def merge(client, loser, winner):
    return confirm(client, address(loser, "merge"), into=term(winner).pk)


def place(page):
    return Evidence.objects.filter(document__title=page).earliest("pk").pk


@pytest.fixture
def twins(db):
    build("One", ("Postgres", "isa", "database", LOW), ("Postgres", "provides", "replication", HIGH))
    build("Two", ("PostgreSQL", "isa", "database", LOW), ("Postgres", "isa", "PostgreSQL", LOW))


@pytest.fixture
def mercuries(db):
    build("Languages", ("Mercury", "isa", "language", LOW), ("Mercury", "provides", "speed", HIGH))
    build("Servers", ("Mercury", "isa", "server", LOW), ("Mercury", "provides", "speed", LOW))


def test_an_edit_is_previewed_lasts_and_can_be_undone(twins, as_admin, annotator):
    votes.cast(annotator, triple("Postgres", "isa", "database"), "accept")
    before, slug = state(), term("database").slug
    values = {"label": " data\x07 store ", "definition": "Holds\ndata."}
    assert "It will be called “data store”" in text_of(as_admin.post(address("database", "edit"), values))
    assert state() == before
    confirm(as_admin, address("database", "edit"), **values)
    assert statuses()["Postgres isa data store"] == "accepted"
    undo(as_admin)
    assert state() == before
    confirm(as_admin, address("database", "edit"), **values)
    build("Three", ("Redis", "isa", "database", HIGH))
    assert (term("data store").slug, term("data store").definition) == (slug, "Holds data.")
    assert statuses()["Redis isa data store"] == "auto_accepted"


def test_a_rename_leaves_an_untouched_definition_to_the_builds(twins, as_admin):
    definition = "A long\N{NO-BREAK SPACE}one. " * 300
    Term.objects.filter(label="database").update(definition=definition)
    confirm(as_admin, address("database", "edit"), label="store", kind="class", definition=definition)
    assert term("store").edited == ["label"]


def test_a_change_is_refused_while_a_build_resolves_terms(twins, as_admin, monkeypatch):
    monkeypatch.setattr(updating, "PATIENCE", 0)
    before = state()
    with ThreadPoolExecutor(1) as build_thread:
        settling = terms_lock()
        build_thread.submit(settling.__enter__).result()
        refusal = merge(as_admin, "Postgres", "PostgreSQL")
        build_thread.submit(settling.__exit__, None, None, None).result()
        build_thread.submit(connections.close_all).result()
    assert "Try again" in refusal and state() == before


def test_edits_are_refused_with_the_cause(twins, as_admin):
    assert "Another term is called" in confirm(as_admin, address("Postgres", "edit"), label="PostgreSQL")
    assert "Nothing was changed" in confirm(as_admin, address("Postgres", "edit"), label="Postgres")
    assert "required" in text_of(as_admin.post(address("Postgres", "edit"), {"label": " \x01 ", "confirm": ""}))
    assert not Change.objects.exists()


def test_an_undo_never_overwrites_a_later_edit(twins, as_admin):
    confirm(as_admin, address("database", "edit"), label="store")
    first = Change.objects.get()
    confirm(as_admin, address("store", "edit"), label="repository")
    assert "changed again since" in undo(as_admin, first)
    undo(as_admin)
    assert "Undid" in undo(as_admin, first)
    assert "already been undone" in undo(as_admin, first)
    assert Term.objects.filter(label="database").exists()


def test_making_a_parent_an_individual_holds_its_links(db, as_admin):
    build("One", ("Redis", "isa", "database", HIGH))
    assert "1 accepted link in conflict" in text_of(as_admin.get(address("database", "edit"), {"kind": "individual"}))
    confirm(as_admin, address("database", "edit"), kind="individual")
    assert statuses() == {"Redis isa database": "queued"}
    undo(as_admin)
    assert statuses() == {"Redis isa database": "auto_accepted"}


def test_a_merge_that_makes_a_parent_an_individual_holds_its_links(db, as_admin):
    provided = [("Tux", "provides", thing, HIGH) for thing in ("driver", "scheduler", "firewall", "socket")]
    build("Page", ("Debian", "isa", "Linux", HIGH), *provided)
    merge(as_admin, "Tux", "Linux")
    assert (term("Linux").kind, statuses()["Debian isa Linux"]) == ("individual", "queued")
    undo(as_admin)
    assert (term("Linux").kind, statuses()["Debian isa Linux"]) == ("class", "auto_accepted")


def test_a_merge_keeps_votes_and_disputes_conflicts(twins, as_admin, annotator):
    votes.cast(annotator, triple("Postgres", "isa", "database"), "accept")
    votes.cast(make_user("bob"), triple("PostgreSQL", "isa", "database"), "reject")
    before = state()
    preview = text_of(as_admin.get(address("Postgres", "merge"), {"into": term("PostgreSQL").pk}))
    assert "2 triples will move" in preview and "already has 1" in preview and "conflict on 1 triple" in preview
    assert state() == before
    merge(as_admin, "Postgres", "PostgreSQL")
    assert statuses() == {"PostgreSQL isa database": "disputed", "PostgreSQL provides replication": "auto_accepted"}
    assert "Postgres" in term("PostgreSQL").aliases
    assert "was merged into" in text_of(as_admin.get(f"/terms/{term('Postgres').pk}/"))
    undo(as_admin)
    assert state() == before


def test_after_a_merge_each_person_counts_once(twins, as_admin, annotator):
    for name in ("Postgres", "PostgreSQL"):
        votes.cast(annotator, triple(name, "isa", "database"), "accept")
    before = state()
    merge(as_admin, "Postgres", "PostgreSQL")
    assert (Vote.objects.count(), Vote.objects.filter(current=True).count()) == (2, 1)
    undo(as_admin)
    assert state() == before


def test_an_accepted_link_between_the_two_leaves_the_ontology(twins, as_admin, annotator):
    votes.cast(annotator, triple("Postgres", "isa", "PostgreSQL"), "accept")
    before = state()
    merge(as_admin, "Postgres", "PostgreSQL")
    assert statuses()["PostgreSQL isa PostgreSQL"] == "rejected"
    undo(as_admin)
    assert state() == before


def test_a_fact_that_was_sent_back_stays_back_after_a_merge(twins, as_admin):
    confirm(as_admin, f"/triples/{triple('Postgres', 'provides', 'replication').pk}/send-back/")
    merge(as_admin, "Postgres", "PostgreSQL")
    assert statuses()["PostgreSQL provides replication"] == "queued"


def test_a_merge_covers_later_builds_and_so_does_its_undo(twins, as_admin, annotator):
    merge(as_admin, "Postgres", "PostgreSQL")
    build("Three", ("Postgres", "usedFor", "analytics", LOW))
    votes.cast(annotator, triple("PostgreSQL", "usedFor", "analytics"), "accept")
    undo(as_admin)
    assert statuses()["Postgres usedFor analytics"] == "accepted"
    assert "PostgreSQL usedFor analytics" not in statuses()


def test_an_undone_merge_takes_the_losers_page_back(twins, as_admin):
    build("Ingres", ("Ingres", "isa", "database", LOW))
    assert term("Ingres").url
    before = state()
    merge(as_admin, "Ingres", "Postgres")
    assert term("Postgres").url == term("Ingres").url
    undo(as_admin)
    assert state() == before and not term("Postgres").url


def test_merges_are_refused_with_the_cause(twins, as_admin):
    assert "into itself" in merge(as_admin, "Postgres", "Postgres")
    assert "valid choice" in confirm(as_admin, address("Postgres", "merge"), into=0)
    merge(as_admin, "Postgres", "PostgreSQL")
    assert "has been merged" in merge(as_admin, "PostgreSQL", "Postgres")


def test_merges_that_build_on_each_other_are_undone_last_first(twins, as_admin):
    before = state()
    merge(as_admin, "Postgres", "PostgreSQL")
    first = Change.objects.get()
    merge(as_admin, "database", "replication")
    assert "undo that first: Merged “database”" in undo(as_admin, first)
    undo(as_admin)
    undo(as_admin)
    assert state() == before


def test_after_a_split_votes_follow_their_evidence(mercuries, as_admin, annotator):
    votes.cast(annotator, triple("Mercury", "isa", "server"), "accept")
    votes.cast(annotator, triple("Mercury", "provides", "speed"), "reject")
    before = state()
    choice = {"label": "Mercury (server)", "place": place("Servers")}
    assert "1 vote will move" in text_of(as_admin.post(address("Mercury", "split"), choice))
    confirm(as_admin, address("Mercury", "split"), **choice)
    settle()
    assert statuses() == {
        "Mercury isa language": "queued",
        "Mercury provides speed": "rejected",
        "Mercury (server) isa server": "accepted",
        "Mercury (server) provides speed": "queued",
    }
    undo(as_admin)
    assert state() == before
    assert "Split “Mercury (server)”" in confirm(as_admin, address("Mercury", "split"), **choice)


def test_a_split_lasts_when_its_page_changes(mercuries, as_admin):
    confirm(as_admin, address("Mercury", "split"), label="Mercury (server)", place=place("Servers"))
    build("Servers", ("Mercury", "usedFor", "mail", HIGH))
    assert statuses()["Mercury (server) usedFor mail"] == "auto_accepted"


def test_a_split_may_reuse_the_first_label_of_an_earlier_one(mercuries, as_admin):
    confirm(as_admin, address("Mercury", "split"), label="Other", place=place("Servers"))
    confirm(as_admin, address("Other", "edit"), label="Mercury (server)")
    build("Planets", ("Mercury", "isa", "planet", LOW))
    confirm(as_admin, address("Mercury", "split"), label="Other", place=place("Planets"))
    assert {"Mercury (server) isa server", "Other isa planet"} <= statuses().keys()


def test_a_wording_is_split_off_everywhere(twins, as_admin):
    merge(as_admin, "Postgres", "PostgreSQL")
    confirm(as_admin, address("PostgreSQL", "split"), label="Berkeley Postgres", wording="Postgres")
    assert {"Berkeley Postgres isa database", "PostgreSQL isa database"} <= statuses().keys()


def test_splits_are_refused_with_the_cause(mercuries, as_admin):
    split = address("Mercury", "split")
    assert "Choose the mentions" in confirm(as_admin, split, label="Other", place="junk")
    assert "Rename it instead" in confirm(as_admin, split, label="Other", wording="Mercury")
    assert "already called" in confirm(as_admin, split, label="speed", place=place("Servers"))


def test_a_blocked_term_stays_out_until_the_undo(twins, as_admin, annotator):
    votes.cast(annotator, triple("Postgres", "isa", "database"), "accept")
    before = state()
    preview = text_of(as_admin.get(address("Postgres", "block")))
    assert "3 triples (1 auto-accepted, 1 queued, 1 accepted)" in preview and "overrules" in preview
    confirm(as_admin, address("Postgres", "block"))
    assert statuses() == {"Postgres isa database": "rejected", "PostgreSQL isa database": "queued"}
    assert "already blocked" in confirm(as_admin, address("Postgres", "block"))
    undo(as_admin)
    assert state() == before
    confirm(as_admin, address("Postgres", "block"))
    build("Three", ("Postgres", "usedFor", "analytics", HIGH))
    assert "Postgres usedFor analytics" not in statuses()


@pytest.mark.django_db(transaction=True)  # so that what follows a verdict’s commit happens too
@pytest.mark.parametrize("seed", [0, 14, 15, 26, 36, 50])
def test_any_run_of_changes_is_undone_exactly(admin, annotator, seed):
    chance = random.Random(seed)
    names = ["kernel", "shell", "driver", "daemon", "socket"]
    for page in range(3):
        pairs = [chance.sample(names, 2) for _ in range(3)]
        build(f"Page {page}", *((a, chance.choice(["isa", "provides"]), b, chance.random()) for a, b in pairs))
    for person in (admin, annotator):
        for each in chance.sample(list(Triple.objects.order_by("pk")), 4):
            votes.cast(person, each, chance.choice(["accept", "reject"]))
    settle()
    done = []
    for step in range(6):
        one, other = chance.sample(list(Term.objects.order_by("pk")), 2)
        mentions = list(identity.mentions_of(one).order_by("pk").values_list("pk", flat=True)[:1])
        action, *arguments = chance.choice(
            [
                (identity.merge, other),
                (identity.merge, other),
                (identity.split, mentions, f"part{step}"),
                (terms.edit, {"label": f"name{step}", "kind": chance.choice(Term.Kind.values)}),
                (terms.block,),
            ]
        )
        before = state()
        try:
            done.append((before, action(admin, one, *arguments)))
        except UserError:
            assert state() == before
    assert done
    for before, change in reversed(done):
        undo_change(Change.objects.get(pk=change.pk), admin)
        assert state() == before, change.summary
