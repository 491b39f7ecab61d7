from datetime import timedelta

import pytest
from django.utils import timezone

from classifiers.models import Threshold
from ontology_builder.web.tags.claims import marked_pieces
from relations.models import Document, DocumentCategory, Evidence, Term, Triple
from relations.vocabulary import reads_as
from review.audit.drawing import renew
from review.audit.skips import skipped_by_all
from review.decisions import votes
from review.models import Lease, Vote
from tests.support.desk import Desk, queued, status
from tests.support.factories import make_triple

pytestmark = pytest.mark.usefixtures("no_overlap")


def test_the_likeliest_triples_come_first(annotator):
    triples = queued(7)
    desk = Desk(annotator)
    assert desk.ids == [each.pk for each in triples[:5]]
    assert f'data-triple="{triples[0].pk}"' in desk.page
    assert desk.page.count('data-triple="') == 1


def test_an_admin_can_put_the_most_uncertain_first(annotator, as_admin):
    triples = [make_triple(f"t{score}", "isa", f"k{score}", score, lane="none") for score in (0.9, 0.55, 0.48, 0.2)]
    as_admin.post("/manage/queue/preferences/", {"order": "uncertain", "overlap": 0})
    assert Desk(annotator).ids == [triples[at].pk for at in (2, 1, 3, 0)]


def test_the_queue_can_be_filtered(annotator):
    kinds, uses = queued(2), queued(2, "usedFor")
    DocumentCategory.objects.create(document=Document.objects.get(title="isa tool 1"), name="Compilers")
    assert Desk(annotator, relation="usedFor").ids == [each.pk for each in uses]
    assert Desk(annotator, category="compilers").ids == [kinds[1].pk]
    assert set(Desk(annotator, term="kind 0").ids) == {kinds[0].pk, uses[0].pk}
    assert Desk(annotator, term="kind 0", relation="isa").progress()["left"] == 1
    unknown = Desk(annotator, term="nothing")
    assert not unknown.hand and "No term is named" in unknown.page


def test_a_vote_records_what_was_shown_even_if_it_changes_meanwhile(annotator):
    (triple,) = queued(1)
    desk = Desk(annotator)
    Term.objects.filter(label="kind 0").update(label="renamed")
    Evidence.objects.all().delete()
    desk.act("reject", reason="vague", comment="too wide", seconds=2.5)
    shown = Vote.objects.values_list("object_text", "sentence", "reason", "comment", "seconds", "purpose").get()
    assert shown == ("kind 0", "isa tool 0 isa kind 0.", "vague", "too wide", 2.5, "queue")
    assert status(triple) == "rejected"


def test_a_repeated_request_is_one_vote_even_after_its_undo(annotator):
    (triple,) = queued(1)
    desk = Desk(annotator)
    desk.act("accept")
    _, action = desk.done[0]
    assert desk.send(**action).status_code == 200
    desk.undo()
    desk.send(**action)
    assert (Vote.objects.count(), status(triple)) == (1, "queued")


def test_undo_goes_back_several_steps_and_replaces_the_first_verdict(annotator):
    triples = queued(3)
    desk = Desk(annotator)
    for kind in "accept", "skip", "pass":
        desk.act(kind)
    assert [status(each) for each in triples] == ["accepted", "queued", "disputed"]
    for _ in triples:
        desk.undo()
    assert {status(each) for each in triples} == {"queued"}
    desk.act("reject")
    assert Vote.objects.get(independent=True).verdict == "reject"


def test_a_late_undo_leaves_the_first_verdict_in_the_agreement_figures(annotator):
    queued(1)
    desk = Desk(annotator)
    desk.act("accept")
    Vote.objects.update(created=timezone.now() - timedelta(hours=1))
    desk.undo()
    desk.act("reject")
    assert (Vote.objects.get(independent=True).verdict, Vote.objects.get(current=True).verdict) == ("accept", "reject")


def test_a_skip_is_no_vote_and_leaves_the_card_to_others(annotator, bob):
    first, _ = queued(2)
    desk = Desk(annotator)
    desk.act("skip")
    desk.act("accept")
    assert (first.votes.count(), desk.hand) == (0, [])
    assert desk.progress() == {"decided": 1, "left": 0, "skipped": 1, "mine": 1, "in_round": False}
    assert skipped_by_all([first.pk]) == {first.pk}
    assert Desk(bob).ids == [first.pk]


def test_skipped_cards_can_be_seen_again(annotator):
    (triple,) = queued(1)
    desk = Desk(annotator)
    desk.act("skip")
    desk.client.post("/review/unskip/")
    assert Desk(annotator).ids == [triple.pk]


def test_two_people_never_hold_one_card_until_it_is_abandoned(annotator, bob):
    queued(7)
    away = Desk(annotator)
    assert not set(Desk(bob).ids) & set(away.ids)
    Lease.objects.filter(annotator=annotator).update(expires=timezone.now())
    assert Desk(bob).ids == away.ids
    assert away.send().json()["kept"] == []


def test_leaving_the_page_frees_its_cards_but_not_a_reloaded_pages(annotator, bob):
    queued(2)
    old, new = Desk(annotator), Desk(annotator)
    assert old.ids == new.ids
    for desk, free in (old, []), (new, new.ids):
        desk.client.post(f"/review/release/?hand={desk.state['hand']}&holding={desk.ids[0]},{desk.ids[1]}")
        assert Desk(bob).ids == free


def test_a_fix_rejects_the_original_and_can_be_undone(annotator):
    triple = make_triple("AltiVec", "isa", "floating point unit design", score=0.4)
    desk = Desk(annotator)
    desk.act("fix", subject="AltiVec", relation="provides", object="floating point")
    mended = Triple.objects.get(relation="provides")
    evidence = mended.evidence.get()
    assert (status(triple), mended.status, mended.subject) == ("rejected", "accepted", triple.subject)
    assert (evidence.sentence[evidence.object_start : evidence.object_end], evidence.lane) == ("floating point", None)
    assert not mended.votes.get().independent
    desk.undo()
    assert (status(triple), status(mended), mended.evidence.count()) == ("queued", "auto_rejected", 0)


def test_a_purpose_picked_from_the_sentence_is_worded_like_the_others(annotator):
    make_triple("gzip", "usedFor", "compress the files and", score=0.4)
    Evidence.objects.update(object_tags="VB DT NNS CC")
    Desk(annotator).act("fix", subject="gzip", relation="usedFor", object="compress the files")
    purpose = Triple.objects.get(status="accepted").object
    assert (purpose.label, purpose.is_purpose) == ("compressing files", True)


def test_a_fix_can_swap_the_direction(annotator):
    triple = make_triple("Windows", "produces", "Microsoft", score=0.4)
    Desk(annotator).act("fix", subject="Microsoft", relation="produces", object="Windows")
    mended = Triple.objects.get(status="accepted")
    assert (mended.subject, mended.object) == (triple.object, triple.subject)


def test_adding_a_fact_leaves_the_card_undecided(annotator):
    (triple,) = queued(1)
    desk = Desk(annotator)
    desk.act("add", subject="isa tool 0", relation="usedFor", object="testing")
    desk.send(**desk.done[0][1])
    assert (status(triple), Vote.objects.get().triple.status) == ("queued", "accepted")


@pytest.mark.parametrize(
    ("details", "cause"),
    [({"object": "isa tool 0"}, "one term"), ({"object": ""}, "required"), ({"object": "x" * 201}, "200 characters")],
)
def test_a_fix_that_makes_no_sense_changes_nothing(annotator, details, cause):
    (triple,) = queued(1)
    response = Desk(annotator).act("fix", subject="isa tool 0", relation="isa", **details)
    assert response.status_code == 400 and cause in response.json()["error"]
    assert (status(triple), Vote.objects.count()) == ("queued", 0)


def test_one_persons_card_or_unsent_vote_is_never_counted_as_anothers(annotator, bob):
    queued(6)
    ann, other = Desk(annotator), Desk(bob)
    assert other.act("accept", ticket=ann.hand[0]["ticket"]).status_code == 400
    ann.client = other.client
    assert ann.act("accept").status_code == 403
    assert not Vote.objects.exists()


def test_the_history_page_changes_a_verdict_but_not_the_agreement_figures(annotator, bob):
    (triple,) = queued(1)
    desk = Desk(annotator)
    desk.act("accept")
    first = Vote.objects.get()
    assert "Change to reject" in desk.client.get("/history/", {"q": "KIND"}).text
    assert Desk(bob).client.post(f"/history/{first.pk}/", {"verdict": "reject"}).status_code == 404
    for _ in range(2):
        desk.client.post(f"/history/{first.pk}/", {"verdict": "reject"})
    assert (status(triple), Vote.objects.count(), Vote.objects.get(independent=True)) == ("rejected", 2, first)


def test_the_history_page_leaves_out_bulk_decisions(admin):
    read, *_ = queued(3)
    desk = Desk(admin)
    desk.act("accept")
    votes.decide_many(admin, Triple.objects.exclude(pk=read.pk), "reject")
    assert [vote.triple for vote in desk.client.get("/history/").context["page"]] == [read]


def test_audit_cards_are_dealt_unmarked_and_their_votes_are_audit_votes(annotator):
    plain = make_triple("plain", "isa", "kind", score=0.2, lane="none")
    Threshold.objects.update(accept_from=0.8)
    for n in range(60):
        make_triple(f"sure {n}", "isa", "kind", score=0.987)
    renew()
    desk = Desk(annotator)
    audited = set(desk.ids) - {plain.pk}
    assert len(audited) >= 4 and "0.987" not in desk.page and "audit" not in desk.page.lower()
    for _ in range(len(desk.hand)):
        desk.judge(lambda _: "accept")
    assert set(Vote.objects.filter(triple__in=audited).values_list("purpose", flat=True)) == {"audit"}


def test_a_card_shows_every_sentence_as_text(annotator):
    triple = make_triple("<b>a</b>", "isa", "b", score=0.4)
    Document.objects.update(url="javascript:alert(1)")
    for n in range(5):
        evidence = triple.evidence.first()
        evidence.pk, evidence.sentence = None, f"{evidence.sentence} Again {n}."
        evidence.save()
    html = Desk(annotator).hand[0]["html"]
    assert html.count("<blockquote") == 6 and "3 more sentences" in html
    assert "<b>" not in html and "javascript:" not in html


def test_a_card_shows_the_words_before_a_sentence_that_only_says_it(annotator):
    queued(1)
    Document.objects.update(text="A tool. Its rival is Foo. isa tool 0 isa kind 0.")
    assert "Its rival" not in Desk(annotator).hand[0]["html"]
    Evidence.objects.update(subject_text="Foo")
    assert "A tool. Its rival is Foo.</p>" in Desk(annotator).hand[0]["html"]


def test_a_term_inside_the_other_is_still_marked():
    assert marked_pieces("A web server.", [(2, 12, "subject"), (6, 12, "object")]) == [
        ("A ", ""),
        ("web ", "subject"),
        ("server", "object"),
        (".", ""),
    ]
    assert marked_pieces("No words.", [(None, None, "subject")]) == [("No words.", "")]


@pytest.mark.parametrize(
    ("term", "words"),
    [("operating system", "is an"), ("HTTP server", "is an"), ("user agent", "is a"), ("URL", "is a"), ("", "is a")],
)
def test_isa_reads_with_the_right_article(term, words):
    assert reads_as("isa", term) == words


def test_an_admin_edits_the_guideline(annotator, as_admin):
    as_admin.post("/manage/queue/guideline/", {"isa": "Only <kinds>."})
    page = Desk(annotator).page
    assert "Only &lt;kinds&gt;." in page and "the maker comes first" in page


@pytest.mark.parametrize("typed", ["Semantic_Web", "Category:Semantic Web", " category: semantic  web"])
def test_a_category_is_found_as_a_wiki_writes_it(annotator, typed):
    (triple,) = queued(1)
    DocumentCategory.objects.create(document=triple.evidence.get().document, name="Semantic Web")
    assert Desk(annotator, category=typed).ids == [triple.pk]
    assert "no category named" in Desk(annotator, category="Semantik Web").page
