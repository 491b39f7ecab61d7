"""Brings terms, triples and statuses up to date after evidence has changed."""

from django.db import transaction

from classifiers.scoring.versions import lock_thresholds, score_evidence
from relations.lib.locks import terms_lock
from relations.models import Triple
from relations.ontology.refresh import place_stragglers
from relations.terms.resolve import resolve
from review.audit.drawing import renew
from review.curation.exclusions import apply_exclusions
from review.decisions.gate import regate
from review.decisions.votes import follow_evidence


def settle() -> None:
    """Every step is safe to kill and run again."""
    with terms_lock():
        apply_exclusions()
        score_evidence()
        resolve()
        follow_evidence()
        _regate_all()
        if place_stragglers():
            _regate_all()
        renew()


@transaction.atomic
def _regate_all() -> None:
    lock_thresholds()
    regate(Triple.objects.all())
