"""Brings terms, triples and statuses up to date after evidence has changed."""

from classifiers.versions import score_evidence
from relations.locks import terms_lock
from relations.models import Triple
from relations.ontology.resolve import resolve
from review import audit
from review.gate import regate


def settle() -> None:
    """Every step is safe to kill and run again."""
    with terms_lock():
        score_evidence()
        resolve()
        regate(Triple.objects.all())
        audit.renew()
