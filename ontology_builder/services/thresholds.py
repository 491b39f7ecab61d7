"""What changing a threshold needs from outside the audit."""

from django.contrib.auth.models import User

from ontology_builder.services.history import undo
from relations.lib.errors import UserError
from relations.vocabulary import wordings
from review.audit.thresholds import HIGHEST_TARGET, LOWEST_TARGET, last_change
from review.models import Change
from review.queue.agreement.report import team_agreement

LEAST_SHARED_ITEMS = 20


def agreement_target(lane: str) -> float:
    """The first paper's rule: the machine should be right as often as two annotators agree."""
    for relation in (lane, None) if lane in wordings() else (None,):
        share, items = team_agreement(relation)
        if share is not None and items >= LEAST_SHARED_ITEMS:
            return min(max(round(share, 3), LOWEST_TARGET), HIGHEST_TARGET)
    raise UserError(
        f"Agreement is known once {LEAST_SHARED_ITEMS} triples have been judged by two people; so far {items} have."
    )


def revert_threshold(user: User | None, lane: str) -> Change:
    if not (change := last_change(lane)):
        raise UserError(f"The thresholds of {lane} have no change to revert.")
    return undo(change, user)
