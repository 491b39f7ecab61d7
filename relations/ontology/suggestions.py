"""Pairs of terms that may be one thing, but that the machine would not risk merging."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import F

from relations.language.spelling import plain_key
from relations.lib.bulk import among
from relations.models import Meaning, Term
from relations.ontology.checks import in_use
from relations.ontology.holds import LIVE

REASONS = {
    "title": "“{name}” is also the name of the page “{title}”.",
    "alias": "The page “{title}” also calls its topic “{name}”.",
    "redirect": "“{name}” redirects to “{title}”.",
    "acronym": "A page defines “{name}” as “{full_name}”.",
    "short": "The page “{title}” also says “{name}” alone.",
    "surname": "“{name}” may be short for “{full_name}”.",
    "person": "“{name}” was given as a name of “{full_name}”.",
}


class Suggestion(NamedTuple):
    loser: Term
    winner: Term
    reason: str


def suggested_merges(limit: int = 100) -> list[Suggestion]:
    """The most mentioned first. Two terms that both have a document are known to differ."""
    reasons: dict[tuple[str, str], str] = {}
    for loser, winner, reason in _pairs():
        reasons.setdefault((loser, winner), reason)
    usable = in_use(LIVE).filter(blocked=False)
    terms = {term.key: term for term in among(usable.filter(title=""), "key", {loser for loser, _ in reasons})}
    terms |= {term.key: term for term in among(usable, "key", {winner for loser, winner in reasons if loser in terms})}
    found = [
        Suggestion(terms[loser], terms[winner], reason)
        for (loser, winner), reason in reasons.items()
        if loser in terms and winner in terms and not terms[loser].title
    ]
    found.sort(
        key=lambda each: (-each.loser.document_count, each.loser.slug, -each.winner.document_count, each.winner.slug)
    )
    return [_imported_wins(each) for each in found[:limit]]


def _pairs() -> Iterator[tuple[str, str, str]]:
    """The keys of a name read plainly and of what a document says it means, with the reason."""
    rows = Meaning.objects.filter(source__in=REASONS).exclude(key=F("folded"))
    for name, source, key, full_name, title in rows.values_list("name", "source", "key", "full_name", "title"):
        if (plain := plain_key(name)) != key:
            yield plain, key, REASONS[source].format(name=name, title=title, full_name=full_name)


def _imported_wins(suggestion: Suggestion) -> Suggestion:
    loser, winner, reason = suggestion
    return Suggestion(winner, loser, reason) if loser.imported_iri and not winner.imported_iri else suggestion
