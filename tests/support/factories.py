import random

from django.contrib.auth.models import User

from relations.models import Document, Evidence, Term, Triple
from relations.values.documents import Identity, Source
from review.decisions.gate import regate

PASSWORD = "correct horse battery"


def make_user(name, admin=False):
    return User.objects.create_user(name, password=PASSWORD, is_staff=admin)


def make_term(label, **fields):
    return Term.objects.get_or_create(slug=label.replace(" ", "_"), defaults={"label": label, **fields})[0]


def make_triple(subject, relation, object, score=0.5, **fields):
    """A gated triple with one sentence of evidence, on its subject's page."""
    sentence = f"{subject} {relation} {object}."
    page = make_page(subject, sentence)
    fields = {"lane": relation, "lottery": random.Random(sentence).random(), **fields}
    triple = Triple.objects.create(
        subject=make_term(subject), relation=relation, object=make_term(object), score=score, **fields
    )
    Evidence.objects.create(
        document=page,
        triple=triple,
        relation=relation,
        sentence=sentence,
        subject_text=subject,
        subject_start=0,
        subject_end=len(subject),
        object_text=object,
        object_start=len(sentence) - len(object) - 1,
        object_end=len(sentence) - 1,
        proposers=["patterns"],
        lane=triple.lane,
        starter_score=score,
        score=score,
    )
    regate(Triple.objects.filter(pk=triple.pk))
    triple.refresh_from_db()
    return triple


def make_page(title, text, **fields):
    defaults = {"title": title, "text": text, "pending": False, **fields}
    return Document.objects.get_or_create(defaults, **Identity.of(Source.TITLE, title)._asdict())[0]
