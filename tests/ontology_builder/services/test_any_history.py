"""The ontology is a function of the documents, the settings and the standing decisions, however they came about."""

import difflib
import io
import os
import random
from contextlib import suppress

import pytest
from django.core.management import call_command

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services import history, imports
from ontology_builder.services.backups import back_up, restore
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.models import Document, Term, Triple
from relations.rdf.write.files import export
from review.audit.thresholds import last_change, set_by_hand
from review.curation import additions, excluding, identity, terms, triples
from review.decisions import votes
from tests.support.curating import build

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ["Zig", "Acme", "Tarn", "Tarn Inc.", "Acme Zig"]
CLASSES = ["optimizing C compiler", "small software company", "tiny widget", "widget", "web browser", "cloud platform"]
USES = ["compressing old images", "full-text search", "garbage collection"]
OUTSIDE = """
@prefix : <https://acme.example/it#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<https://acme.example/it> a owl:Ontology .
:a a owl:Class ; rdfs:label "Widget" ; skos:altLabel "gizmo" ; skos:definition "Theirs." ; rdfs:subClassOf :b .
:b a owl:Class ; rdfs:label "Web Browser" .
:d a owl:Class ; rdfs:label "cloud platform" ; owl:disjointWith :a .
:c a owl:Class ; rdfs:label "Zig" ; rdfs:subClassOf :a .
"""


def ontology():
    export(file := io.BytesIO(), ".ttl")
    return file.getvalue().decode()


def assert_same(one, other, when):
    changes = "\n".join(difflib.unified_diff(one.split("\n"), other.split("\n"), n=2))
    assert not changes, f"{when}:\n{changes}"


def recomputed():
    Document.objects.update(unlearnt=True)
    Term.objects.update(outdated=True, unplaced=True, profile="")
    Triple.objects.update(outdated=True, hold="", credence=0)
    settle()
    return ontology()


class Story:
    """Each step that can be taken back returns the function that does so."""

    def __init__(self, seed, admin, annotator, outside):
        self.chance, self.admin, self.annotator, self.outside = random.Random(seed), admin, annotator, outside

    def any(self, rows):
        return self.chance.choice(list(rows.order_by("pk")))

    def term(self):
        return self.any(Term.objects.filter(merged_into=None))

    def triple(self):
        return self.any(Triple.objects.filter(withdrawn=""))

    def verdict(self):
        return self.chance.choice(["accept", "reject"])

    def undoing(self, change):
        return lambda: history.undo(change, self.admin)

    def build(self):
        pick = self.chance.choice
        ends = [(NAMES, "isa", CLASSES)] * 3 + [
            (CLASSES, "isa", CLASSES),
            (NAMES, "usedFor", USES),
            (NAMES, "produces", NAMES),
        ]
        claims = {(pick(a), relation, pick(b)) for a, relation, b in self.chance.choices(ends, k=5)}
        build(pick(NAMES), *((*claim, pick([0.95, 0.95, 0.4])) for claim in sorted(claims)))

    def vote(self):
        vote = votes.cast(self.annotator, self.triple(), self.verdict())
        return lambda: votes.retract([vote.pk])

    def decide_all(self):
        verdict = self.verdict()
        listed = triples.to_decide(Triple.objects.filter(relation="isa", withdrawn=""), verdict, overrule=True)
        return self.undoing(triples.decide(self.admin, listed, verdict, 1000, "all"))

    def send_back(self):
        return self.undoing(triples.send_back(self.admin, self.triple()))

    def edit(self):
        values = [
            {"label": f"N{self.chance.randrange(999)}"},
            {"kind": "class"},
            {"kind": "individual"},
            {"definition": "Ours."},
        ]
        return self.undoing(terms.edit(self.admin, self.term(), self.chance.choice(values)))

    def add_a_fact(self):
        names = self.chance.choice([self.term().label, "gadget"]), "isa", self.term().label
        return self.undoing(additions.add_fact(self.admin, additions.Addition(*names)))

    def add_a_synonym(self):
        return self.undoing(additions.add_synonym(self.admin, self.term(), f"S{self.chance.randrange(999)}"))

    def block(self):
        return self.undoing(terms.block(self.admin, self.term()))

    def merge(self):
        return self.undoing(identity.merge(self.admin, self.term(), self.term()))

    def split(self):
        term = self.term()
        mentions = list(identity.mentions_of(term).order_by("pk").values_list("pk", flat=True)[:1])
        return self.undoing(identity.split(self.admin, term, mentions, f"part{self.chance.randrange(999)}"))

    def exclude(self):
        return self.undoing(excluding.exclude(self.admin, "page", self.any(Document.objects.all()).title))

    def move_a_threshold(self):
        lane = self.chance.choice(["isa", "backbone"])
        set_by_hand(lane, "accept", self.chance.choice([0.3, 0.99]), self.admin)
        return self.undoing(last_change(lane))

    def grow(self):
        added = imports.add_ontology(self.admin, self.outside, "", Progress())
        return None if added.replaced else lambda: imports.remove_ontology(self.admin, added.name, Progress())

    STEPS = (
        build,
        vote,
        vote,
        decide_all,
        send_back,
        edit,
        add_a_fact,
        add_a_synonym,
        block,
        merge,
        split,
        exclude,
        move_a_threshold,
        grow,
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 6))))
def test_the_export_does_not_depend_on_how_it_was_reached(admin, annotator, saved, tmp_path, seed):
    story = Story(seed, admin, annotator, saved("outside.ttl", OUTSIDE))
    for _ in range(3):
        story.build()
    for step in story.chance.choices(Story.STEPS, k=10):
        before, take_back = ontology(), None
        with suppress(UserError):
            take_back = step(story)
        if take_back and story.chance.random() < 0.6:
            take_back()
            assert_same(before, ontology(), f"undoing {step.__name__}")
        assert_same(ontology(), recomputed(), f"after {step.__name__}")

    before = ontology()
    back_up(tmp_path / "backup.zip")
    call_command("flush", interactive=False)
    restore(tmp_path / "backup.zip")
    assert_same(before, ontology(), "after restoring")
