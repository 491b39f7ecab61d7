"""A triple as a card. Nothing on one tells its score or why it was dealt."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypedDict

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.template.loader import get_template

from classifiers.scoring.versions import active_model
from relations.lib.prepared import prepared
from relations.models import Evidence
from review.decisions.wording import claims, shown_evidence, wording
from review.queue.tickets import write_ticket

SENTENCES_IN_VIEW = 3
SENTENCES_A_CARD = 40  # beyond these, the card links to the triple's page
CHARACTERS_BEFORE = 240


class Card(TypedDict):
    id: int
    html: str
    ticket: str


class Sentence(NamedTuple):
    """The fields of one piece of evidence that a card needs."""

    triple: int
    pk: int
    sentence: str
    page__title: str
    page__url: str
    subject_text: str
    subject_start: int | None
    subject_end: int | None
    object_text: str
    object_start: int | None
    object_end: int | None


@prepared
def _sentences(triples: Collection[int]) -> QuerySet:
    return shown_evidence(triples).values_list(*Sentence._fields)


@prepared
def _page_texts(evidence: Collection[int]) -> QuerySet:
    return Evidence.objects.filter(pk__in=evidence, page__isnull=False).values_list("page__text")


def cards(user: User, triples: Sequence[int]) -> list[Card]:
    if not triples:
        return []
    sentences: dict[int, dict[tuple, Sentence]] = defaultdict(dict)
    for row in map(Sentence._make, _sentences(triples)):
        sentences[row.triple].setdefault((row.page__title, row.sentence), row)
    model = active_model().pk
    made = {claim[0]: _card(user, claim, list(sentences[claim[0]].values()), model) for claim in claims(triples)}
    return [made[pk] for pk in triples if pk in made]


def _card(user: User, claim: tuple[int, str, str, str], evidence: list[Sentence], model: int) -> Card:
    stated = [row for row in evidence if row.sentence]
    best = next(((row.pk, row.sentence, row.page__title) for row in stated or evidence), None)
    context = {
        **dict(zip(("id", "subject", "relation", "object"), claim, strict=True)),
        "before": _words_before(stated[0]) if stated else "",
        "sentences": stated[:SENTENCES_A_CARD],
        "in_view": SENTENCES_IN_VIEW,
        "beyond": len(stated[SENTENCES_A_CARD:]),
    }
    ticket = write_ticket(user, wording(claim, best, model))
    return Card(id=claim[0], html=get_template("review/card.html").render(context), ticket=ticket)


def _words_before(row: Sentence) -> str:
    """What leads up to a sentence that does not name both terms. Without it, nobody can tell what "it" is."""
    if all(text.lower() in row.sentence.lower() for text in (row.subject_text, row.object_text)):
        return ""
    for (text,) in _page_texts([row.pk]):
        before = text[: max(text.find(row.sentence), 0)].rstrip()
        return before if len(before) <= CHARACTERS_BEFORE else re.sub(r"^\S*", "…", before[-CHARACTERS_BEFORE:])
    return ""
