"""The one serial step that brings terms, triples, statuses and audits up to date after evidence has changed."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from classifiers.scoring.versions import score_evidence
from relations.lib.locks import terms_lock
from relations.terms.resolve import resolve
from review.audit.drawing import renew
from review.curation.exclusions import apply_exclusions
from review.decisions.updating import update_all
from review.decisions.votes import follow_evidence


def settle() -> None:
    """Every step is safe to kill and run again."""
    with terms_lock(), _no_garbage_collection():
        apply_exclusions()
        score_evidence()
        resolve()
        follow_evidence()
        update_all()
        renew()


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Millions of short-lived tuples would set it off again and again, to find nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
