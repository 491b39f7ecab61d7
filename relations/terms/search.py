"""Finds terms by their labels and aliases."""

import json
import re

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.db.models.functions import Length

from relations.language.inflection import singular
from relations.language.spelling import in_singular
from relations.models import Term, Triple, Withdrawal

HYPHEN = re.compile(r"(?<=\w)-(?=\w)")


def search_terms(text: str) -> QuerySet[Term]:
    """The terms that have every word of `text` in a name: whole names first, then labels that start with it."""
    terms = Term.objects.filter(merged_into=None).exclude(_is_abandoned())
    words = HYPHEN.sub(" ", text).split()
    for word in words:
        forms = {word, singular(word.lower())}
        terms = terms.filter(Q(*(_in_a_name(form) for form in sorted(forms)), _connector=Q.OR))
    rank = Case(
        When(label__iexact=text, then=1),
        When(_in_aliases(text, whole=True), then=2),
        When(label__iexact=in_singular(" ".join(words)), then=3),
        When(label__istartswith=text, then=4),
        default=5,
    )
    return terms.order_by("blocked", rank, "-document_count", Length("label"), "label", "pk")


def _is_abandoned() -> Q:
    """As a term is that only an undone addition named."""
    sides = [Triple.objects.filter(**{side: OuterRef("pk")}) for side in ("subject", "object")]
    had, has = (
        [Exists(each) for each in sides],
        [Exists(each.exclude(withdrawn=Withdrawal.NO_EVIDENCE)) for each in sides],
    )
    return Q(document=None, imported_iri="", blocked=False) & (had[0] | had[1]) & ~(has[0] | has[1])


def _spellings(word: str) -> set[str]:
    # SQLite ignores letter case only in ASCII.
    return {word} if word.isascii() else {word, word.lower(), word.capitalize(), word.upper()}


def _in_a_name(word: str) -> Q:
    return _in_label(word) | (_in_aliases(word) if word.strip("[],") else Q())


def _in_label(word: str) -> Q:
    return Q(*(Q(label__icontains=each) for each in _spellings(word)), _connector=Q.OR)


def _in_aliases(word: str, whole: bool = False) -> Q:
    # The list is searched as JSON text, in which SQLite escapes other scripts and PostgreSQL does not.
    quoted = {json.dumps(each, ensure_ascii=escaped) for each in _spellings(word) for escaped in (True, False)}
    return Q(*(Q(aliases__icontains=each if whole else each[1:-1]) for each in quoted), _connector=Q.OR)
