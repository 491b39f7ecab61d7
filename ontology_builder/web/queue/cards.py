"""A triple as a card. Nothing on one tells its score or why it was dealt."""

import re
from collections.abc import Collection, Sequence
from typing import TypedDict

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.template.loader import get_template

from classifiers.scoring.versions import active_model
from relations.lib.prepared import prepared
from relations.models import Evidence, Triple
from relations.terms.ranking import Shown, best_first
from review.decisions.wording import Labels, labels_of, wording
from review.queue.tickets import write_ticket

SENTENCES_IN_VIEW = 3
SENTENCES_A_CARD = 40  # beyond these, the card links to the triple's page
CHARACTERS_BEFORE = 240


class Card(TypedDict):
    id: int
    html: str
    ticket: str


@prepared
def _page_texts(evidence: Collection[int]) -> QuerySet:
    return Evidence.objects.filter(pk__in=evidence, document__isnull=False).values_list("document__text")


def cards(user: User, triples: Sequence[int]) -> list[Card]:
    if not triples:
        return []
    evidence, model = best_first(triples), active_model().pk
    made = {each.pk: _card(user, each, evidence[each.pk], model) for each in labels_of(triples)}
    return [made[pk] for pk in triples if pk in made]


def _card(user: User, labels: Labels, evidence: list[Shown], model: int) -> Card:
    stated = _each_sentence_once(evidence)
    context = {
        "id": labels.pk,
        "subject": labels.subject__label,
        "relation": labels.relation,
        "object": labels.object__label,
        "before": _words_before(stated[0]) if stated else "",
        "sentences": stated[:SENTENCES_A_CARD],
        "definitions": [] if stated else _definitions(labels),
        "in_view": SENTENCES_IN_VIEW,
        "beyond": len(stated[SENTENCES_A_CARD:]),
    }
    ticket = write_ticket(user, wording(labels, stated or evidence, model))
    return Card(id=labels.pk, html=get_template("review/card.html").render(context), ticket=ticket)


def _definitions(labels: Labels) -> list[tuple[str, str]]:
    texts = Triple.objects.values_list("subject__definition", "object__definition").get(pk=labels.pk)
    return [pair for pair in zip((labels.subject__label, labels.object__label), texts, strict=True) if pair[1]]


def _each_sentence_once(evidence: list[Shown]) -> list[Shown]:
    sentences: dict[tuple[str | None, str], Shown] = {}
    for row in evidence:
        if row.sentence:
            sentences.setdefault((row.document__title, row.sentence), row)
    return list(sentences.values())


def _words_before(row: Shown) -> str:
    """What leads up to a sentence that does not name both terms. Without it, nobody can tell what "it" is."""
    if all(text.lower() in row.sentence.lower() for text in (row.subject_text, row.object_text)):
        return ""
    for (text,) in _page_texts([row.pk]):
        before = text[: max(text.find(row.sentence), 0)].rstrip()
        return before if len(before) <= CHARACTERS_BEFORE else re.sub(r"^\S*", "…", before[-CHARACTERS_BEFORE:])
    return ""
