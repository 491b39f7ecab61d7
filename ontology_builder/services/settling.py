"""The one serial step that brings terms, triples, statuses and audits up to date after evidence has changed."""

from classifiers.scoring.versions import score_evidence, start_new_lanes
from relations.lib.garbage import no_garbage_collection
from relations.lib.locks import terms_lock
from relations.terms.denials import apply_denials
from relations.terms.resolve import resolve
from review.audit.drawing import renew
from review.curation.exclusions import apply_exclusions
from review.decisions.updating import update_all
from review.decisions.votes import follow_evidence


def settle() -> None:
    """Every step is safe to kill and run again."""
    with terms_lock(), no_garbage_collection():
        apply_exclusions()
        start_new_lanes()
        score_evidence()
        resolve()
        follow_evidence()
        apply_denials()
        update_all()
        renew()
