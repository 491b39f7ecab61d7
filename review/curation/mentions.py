"""A term's mentions, grouped the way that a split chooses them: by their words, or by their words on one document."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, F, QuerySet, When

from relations.models import Evidence, Term
from review.curation.identity import mentions_of

MOST_WORDINGS = 30
MOST_PLACES = 100


class Choices(NamedTuple):
    wordings: list[tuple[str, int]]
    places: list[Evidence]  # one sentence for each document and wording
    more: int


def _worded(term: Term) -> QuerySet:
    words = Case(When(triple__subject=term, then=F("subject_text")), default=F("object_text"))
    return mentions_of(term).annotate(words=words)


def choices(term: Term, containing: str) -> Choices:
    mentions = _worded(term).order_by("document__title", "-score", "pk")
    rows = list(mentions.values_list("pk", "document", "words"))
    wordings = Counter(words for _, _, words in rows).most_common(MOST_WORDINGS)
    if containing:
        narrowed = mentions.filter(sentence__icontains=containing) | mentions.filter(
            document__title__icontains=containing
        )
        rows = list(narrowed.values_list("pk", "document", "words"))
    firsts: dict[tuple[int, str], int] = {}
    for pk, document, words in rows:
        firsts.setdefault((document, words), pk)
    shown = mentions.filter(pk__in=list(firsts.values())[:MOST_PLACES]).select_related("document")
    return Choices(wordings, list(shown), max(len(firsts) - MOST_PLACES, 0))


def chosen(term: Term, wordings: Collection[str], places: Collection[str]) -> list[int]:
    """The evidence with one of these wordings, or on the same document and in the same words as one of `places`."""
    rows = list(_worded(term).values_list("pk", "document", "words"))
    picked = {(document, words) for pk, document, words in rows if str(pk) in places}
    return [pk for pk, document, words in rows if words in wordings or (document, words) in picked]
