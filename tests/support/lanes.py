"""Lanes of made-up triples whose truth the test knows, and a simulated annotator who answers from it."""

import random

from classifiers.models import Threshold
from relations.lib.bulk import update_statistics
from relations.models import Document, Evidence, Term, Triple
from review.audit import asking
from review.audit.drawing import audit_of, renew
from review.audit.reports import report_of
from review.decisions.gate import regate
from review.decisions.votes import decide_many
from review.models import Vote


def make_lane(count, lane="isa", starter=0.9, lowest=0.5, seed=0, **evidence):
    """Scores are spread evenly from `lowest` to 1."""
    lots, first = random.Random(seed), Term.objects.count()
    relation = lane if lane in ("usedFor", "produces", "provides") else "isa"
    terms = Term.objects.bulk_create(Term(label=f"t{n}", slug=f"t{n}") for n in range(first, first + count + 1))
    pages = Document.objects.bulk_create(
        Document(source="title", key=f"p{n}", title=f"p{n}", text="", pending=False)
        for n in range(first, first + count // 5 + 1)
    )
    triples = Triple.objects.bulk_create(
        Triple(
            subject=term,
            relation=relation,
            object=terms[-1],
            lane=lane,
            score=round(lowest + (1 - lowest) * n / count, 4),
            lottery=lots.random(),
        )
        for n, term in enumerate(terms[:-1])
    )
    Evidence.objects.bulk_create(
        Evidence(
            document=lots.choice(pages),
            triple=triple,
            relation=relation,
            subject_text=triple.subject.label,
            object_text=triple.object.label,
            lane=lane,
            starter_score=triple.score,
            score=triple.score,
            **evidence,
        )
        for triple in triples
    )
    update_statistics()
    if starter is not None:
        audit_of(lane, "accept").threshold.put("accept", starter, Threshold.Standing.STARTER)
    regate(Triple.objects.all())
    renew()
    return triples


def vote(user, triples, is_right, purpose=Vote.Purpose.AUDIT):
    """Returns the ids of the votes."""
    triples, made = list(triples), []
    for verdict, right in (("accept", True), ("reject", False)):
        chosen = [triple.pk for triple in triples if is_right(triple) == right]
        made += decide_many(user, Triple.objects.filter(pk__in=chosen), verdict, purpose)
    asking.after_votes([triple.pk for triple in triples])
    return made


def next_items(count, side="accept"):
    return [item.triple for item in asking.wanted().filter(audit__side=side).select_related("triple")[:count]]


def answer_audit(user, count, is_right, side="accept"):
    return vote(user, next_items(count, side), is_right)


def always(triple):
    return True


def never(triple):
    return False


def above(score):
    return lambda triple: triple.score >= score


def report(side="accept", lane="isa"):
    return report_of(lane, side)


def with_status(status):
    return Triple.objects.filter(status=status)
