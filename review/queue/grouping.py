"""Which claims share a card, so that a person reads once and judges several."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from relations.lib.prepared import prepared
from relations.models import Status, Triple
from relations.models.triples import VALUE, status_in
from relations.terms.ranking import Shown, best_first
from relations.terms.rivals import beside
from review.audit import asking
from review.queue import overlap
from review.queue.availability import free, unseen_by
from review.queue.filters import Filter

MOST_CLAIMS = 9  # one for each number key
MOST_MEMBERS, LEAST_MEMBERS = 6, 3  # of a class card, each of which has its own sentence to read
LIKELY_MEMBER = 0.5


class Card(NamedTuple):
    """The first triple is the one that was dealt. Its id is the card's."""

    triples: list[int]
    is_class: bool = False


def grouped(dealt: Sequence[int], taken: Collection[int], user: int, filter: Filter) -> list[Card]:
    """An audit item or a second opinion has company just as a queued triple does, and keeps others company too."""
    near = [pk for (pk,) in _open_near(dealt, user, filter)]
    evidence = best_first([*dealt, *near])
    places = {pk: _place(evidence[pk]) for pk in (*dealt, *near)}
    used, cards = set(taken), []
    for lead in (pk for pk in dealt if pk not in used):
        others = (pk for pk, place in places.items() if place and place == places[lead] and pk not in used)
        card = Card(list(dict.fromkeys([lead, *others]))[:MOST_CLAIMS])
        if len(card.triples) == 1:
            members = [pk for (pk,) in _open_members([lead], user, filter) if pk not in used and pk != lead]
            card = Card([lead, *members][:MOST_MEMBERS], True) if len(members) >= LEAST_MEMBERS - 1 else card
        used.update(card.triples)
        cards.append(card)
    return cards


def _place(evidence: list[Shown]) -> tuple | None:
    """Of its best sentence. A claim is never judged by a weaker one."""
    return next(((each.document, each.sentence) for each in evidence if each.sentence), None)


def _open_to(user: int, filter: Filter) -> QuerySet[Triple]:
    queued = status_in(Status.QUEUED) & filter.in_scope()
    audited, shared = (
        Exists(rows.filter(triple=OuterRef("pk"))) for rows in (asking.wanted(), overlap.wanted_from(user))
    )
    return free(unseen_by(user, filter.matching().filter(queued | audited | shared), "pk"), user, (), "pk")


@prepared
def _open_near(triples: Collection[int], user: int, filter: Filter) -> QuerySet:
    return (
        _open_to(user, filter).filter(pk__in=beside(triples).values("triple")).order_by(VALUE.desc()).values_list("pk")
    )


@prepared
def _open_members(triples: Collection[int], user: int, filter: Filter) -> QuerySet:
    classes = Triple.objects.filter(pk__in=triples, relation="isa").values("object")
    members = _open_to(user, filter).filter(object__in=classes, relation="isa", score__gte=LIKELY_MEMBER)
    return members.order_by(VALUE.desc()).values_list("pk")[: 4 * MOST_MEMBERS]
