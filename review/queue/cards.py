"""A triple as a card. Nothing on one tells its score or why it was dealt."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypedDict

from django.contrib.auth.models import User
from django.core import signing
from django.template.loader import get_template

from classifiers.versions import active_model
from relations.errors import UserError
from relations.models import Triple
from review.wording import Wording, shown_evidence, wording

SENTENCES_IN_VIEW = 3
SENTENCES_A_CARD = 40  # beyond these, the card links to the triple's page
SENTENCE_FIELDS = ("triple", "pk", "sentence", "page__title", "page__url")
MENTION_FIELDS = ("subject_start", "subject_end", "object_start", "object_end")


class Card(TypedDict):
    id: int
    html: str
    ticket: str  # what was shown, signed, so that a vote records it even if the page changes meanwhile


def cards(user: User, triples: Sequence[int]) -> list[Card]:
    if not triples:
        return []
    sentences: dict[int, dict[tuple, Any]] = defaultdict(dict)
    for row in shown_evidence(triples).values_list(*SENTENCE_FIELDS, *MENTION_FIELDS, named=True):
        sentences[row.triple].setdefault((row.page__title, row.sentence), row)
    claims = Triple.objects.filter(pk__in=triples).values_list("pk", "subject__label", "relation", "object__label")
    model = active_model().pk
    made = {claim[0]: _card(user, claim, list(sentences[claim[0]].values()), model) for claim in claims}
    return [made[pk] for pk in triples if pk in made]


def _card(user: User, claim: tuple[int, str, str, str], evidence: list[Any], model: int) -> Card:
    stated = [row for row in evidence if row.sentence]
    best = next(((row.pk, row.sentence, row.page__title) for row in stated or evidence), (None, "", ""))
    context = {
        **dict(zip(("id", "subject", "relation", "object"), claim, strict=True)),
        "sentences": stated[:SENTENCES_A_CARD],
        "in_view": SENTENCES_IN_VIEW,
        "beyond": len(stated[SENTENCES_A_CARD:]),
    }
    ticket = _signer(user).sign_object(wording(*claim, *best, model))
    return Card(id=claim[0], html=get_template("review/card.html").render(context), ticket=ticket)


def read_ticket(user: User, ticket: str) -> Wording:
    try:
        return _signer(user).unsign_object(ticket)
    except signing.BadSignature:
        raise UserError("This card was not dealt to you. Reload the page.") from None


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"card {user.pk}")
