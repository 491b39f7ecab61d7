"""What is not asked, and what is asked first."""

import pytest

from relations.models import Status, Triple
from review.decisions.votes import cast, retract
from review.models import AuditItem, Vote
from tests.support.curating import HIGH, LOW, build, text_of, triple
from tests.support.desk import Desk

pytestmark = pytest.mark.django_db(transaction=True)


def test_what_follows_from_accepted_facts_is_asked_only_when_they_go(annotator, as_admin):
    build("Notes", ("Zig", "isa", "software", LOW), ("Zig", "isa", "compiler", 0.999))
    assert triple("Zig", "isa", "software").status == Status.MOOT
    assert "follows from accepted facts" in text_of(as_admin.get(f"/triples/{triple('Zig', 'isa', 'software').pk}/"))
    vote = cast(annotator, triple("Zig", "isa", "compiler"), "reject")
    assert triple("Zig", "isa", "software").status in (Status.QUEUED, Status.AUTO_ACCEPTED)
    retract([vote.pk])
    assert triple("Zig", "isa", "software").status == Status.MOOT


def test_a_verdict_higher_up_settles_what_is_below(annotator, no_core):
    build("A", ("Zig", "isa", "gizmo", HIGH), ("gizmo", "isa", "doodad", LOW), ("Zig", "isa", "doodad", LOW))
    build("B", ("doodad", "isa", "gizmo", LOW - 0.05))
    vote = cast(annotator, triple("gizmo", "isa", "doodad"), "accept")
    moot = Triple.objects.filter(status=Status.MOOT)
    assert set(moot.values_list("subject__label", "moot")) == {("Zig", "implied"), ("doodad", "ruled_out")}
    retract([vote.pk])
    assert not moot.exists()


def test_the_most_valuable_comes_first_and_a_weak_link_gets_a_look(annotator, no_core, no_overlap):
    members = [(f"Thing{n}", "isa", kind, 0.999) for n in range(12) for kind in ("gizmo", "sprocket")]
    build("A", *members, ("Zig", "provides", "views", 0.7), ("gizmo", "isa", "doodad", LOW))
    for page in "BCD":
        build(page, ("sprocket", "isa", "cog", 0.85))
    AuditItem.objects.update(turn=None)
    desk = Desk(annotator)
    weak = triple("sprocket", "isa", "cog")
    assert desk.ids == [triple("gizmo", "isa", "doodad").pk, weak.pk, triple("Zig", "provides", "view").pk]
    assert desk.progress()["left"] == 3
    desk.finish()
    assert weak.status == Status.AUTO_ACCEPTED and weak.votes.get().purpose == Vote.Purpose.QUEUE


def test_a_denial_sends_a_fact_to_people_and_decides_nothing(run, saved):
    build("Zig", ("Zig", "isa", "compiler", 0.999), ("Zig", "provides", "views", LOW))
    before = dict(Triple.objects.values_list("pk", "score"))
    rows = "subject,relation,object,verdict\nZig,isa,compilers,{0}\nZig,provides,view,{0}\nNim,isa,linker,{0}\n"
    assert "calls 3 of them wrong" in run("import-candidates", saved("no.csv", rows.format("Wrong")), "--system", "llm")
    for denied in triple("Zig", "isa", "compiler"), triple("Zig", "provides", "view"):
        assert denied.status == Status.QUEUED and denied.score < before[denied.pk]
    assert not Vote.objects.exists() and not Triple.objects.filter(subject__label="Nim").exists()
    build("Nim", ("Nim", "isa", "linker", 0.999))
    assert triple("Nim", "isa", "linker").status == Status.QUEUED
    run("import-candidates", saved("yes.csv", rows.format("accept")), "--system", "llm")
    assert triple("Zig", "isa", "compiler").status == Status.AUTO_ACCEPTED
    assert "neither accept nor reject" in run(
        "import-candidates", saved("x.csv", rows.format("hm")), "--system", "llm", status=1
    )
