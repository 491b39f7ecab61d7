"""Brings terms, triples and statuses up to date after evidence has changed."""

from relations.models import Triple
from relations.ontology.resolve import resolve
from review.gate import regate


def settle() -> None:
    resolve()
    regate(Triple.objects.all())
