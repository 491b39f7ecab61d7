"""Brings terms, triples and statuses up to date after evidence has changed."""

from relations.locks import terms_lock
from relations.models import Triple
from relations.ontology.resolve import resolve
from review.gate import regate


def settle() -> None:
    """Every step is safe to kill and run again."""
    with terms_lock():
        resolve()
        regate(Triple.objects.all())
