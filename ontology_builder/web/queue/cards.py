"""Triples as cards. Nothing on one tells a score, or why it was dealt."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypedDict

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.template.loader import get_template

from classifiers.scoring.versions import active_model
from relations.language.glossary import first_sentence
from relations.lib.prepared import prepared
from relations.models import Evidence, Triple
from relations.models.triples import passage_text
from relations.terms.ranking import Shown, best_first
from relations.terms.rivals import readings_near, rivals_in
from relations.values.vocabulary import CURATED_LANES
from review.decisions.wording import Labels, labels_of, wording
from review.queue.grouping import Card
from review.queue.tickets import write_ticket

SENTENCES_IN_VIEW = 3
SENTENCES_A_CARD = 40  # beyond these, the card links to the triple's page
CHARACTERS_BEFORE = 240


class Ticketed(TypedDict):
    id: int
    ticket: str


class Drawn(Ticketed):
    html: str
    claims: list[Ticketed]


class Claim(NamedTuple):
    labels: Labels
    sentences: list[Shown]  # best first
    ticket: str


def cards(user: User, dealt: Sequence[Card]) -> list[Drawn]:
    if not (triples := [pk for card in dealt for pk in card.triples]):
        return []
    evidence, model, claims = best_first(triples), active_model().pk, {}
    for labels in labels_of(triples):
        stated = _each_sentence_once(evidence[labels.pk])
        ticket = write_ticket(user, wording(labels, stated or evidence[labels.pk], model))
        claims[labels.pk] = Claim(labels, stated, ticket)
    present = (([claims[pk] for pk in card.triples if pk in claims], card.is_class) for card in dealt)
    return [_drawn(some, is_class) for some, is_class in present if some]


def _drawn(claims: list[Claim], is_class: bool) -> Drawn:
    name, context = _single(claims[0]) if len(claims) == 1 else (_class if is_class else _sentence)(claims)
    # In an order that does not show which claim was dealt, and so may be an audit's.
    tickets = sorted((Ticketed(id=each.labels.pk, ticket=each.ticket) for each in claims), key=lambda it: it["id"])
    html = get_template(f"review/cards/{name}.html").render({"id": tickets[0]["id"], **context})
    return Drawn(**tickets[0], html=html, claims=tickets)


def _single(claim: Claim) -> tuple[str, dict]:
    stated = claim.sentences
    return "single", {
        "claim": claim.labels,
        "before": _words_before(stated[:1]),
        "sentences": stated[:SENTENCES_A_CARD],
        "definitions": [] if stated else _definitions(claim.labels),
        "in_view": SENTENCES_IN_VIEW,
        "beyond": len(stated[SENTENCES_A_CARD:]),
    }


def _sentence(claims: list[Claim]) -> tuple[str, dict]:
    """In the sentence's order, with rival wordings together."""
    shown = {claim.labels.pk: claim.sentences[0] for claim in claims}
    here = {(pk, each.document, each.sentence) for pk, each in shown.items()}
    readings = (each for each in readings_near(list(shown)) if (each.triple, each.document, each.sentence) in here)
    rivals = {(one.triple, other.triple) for one, other in rivals_in(readings, shown)}
    choices: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda it: (it.sentences[0].object_start or 0, it.labels[1:])):
        same = (some for some in choices if all((claim.labels.pk, it.labels.pk) in rivals for it in some))
        if (choice := next(same, None)) is None:
            choices.append(choice := [])
        choice.append(claim)
    evidence = list(shown.values())
    return "sentence", {
        "choices": choices,
        "evidence": evidence[0],
        "marked": evidence,
        "before": _words_before(evidence),
    }


def _class(claims: list[Claim]) -> tuple[str, dict]:
    members = [
        (claim, _words_before(claim.sentences[:1]), "" if claim.sentences else _definition(claim.labels))
        for claim in sorted(claims, key=lambda it: it.labels.subject__label.casefold())
    ]
    return "class", {"members": members, "parent": claims[0].labels.object__label}


def _definitions(labels: Labels) -> list[tuple[str, str]]:
    texts = _both_definitions([labels.pk])[0]
    return [pair for pair in zip((labels.subject__label, labels.object__label), texts, strict=True) if pair[1]]


def _definition(labels: Labels) -> str:
    return _both_definitions([labels.pk])[0][0]


@prepared
def _both_definitions(triples: Collection[int]) -> QuerySet:
    return Triple.objects.filter(pk__in=triples).values_list("subject__definition", "object__definition")


@prepared
def _page_texts(evidence: Collection[int]) -> QuerySet:
    return Evidence.objects.filter(pk__in=evidence, document__isnull=False).values_list(passage_text())


def _each_sentence_once(evidence: list[Shown]) -> list[Shown]:
    sentences: dict[tuple[str | None, str], Shown] = {}
    for row in evidence:
        if row.sentence:
            sentences.setdefault((row.document__title, row.sentence), row)
    return list(sentences.values())


def _words_before(rows: list[Shown]) -> str:
    """What leads up to their sentence, if it does not name their terms. Without it, nobody can tell what "it" is."""
    if all(text.lower() in row.sentence.lower() for row in rows for text in (row.subject_text, row.object_text)):
        return ""
    for (text,) in _page_texts([rows[0].pk]):
        if rows[0].lane in CURATED_LANES:
            return first_sentence(text)
        before = text[: max(text.find(rows[0].sentence), 0)].rstrip()
        return before if len(before) <= CHARACTERS_BEFORE else re.sub(r"^\S*", "…", before[-CHARACTERS_BEFORE:])
    return ""
