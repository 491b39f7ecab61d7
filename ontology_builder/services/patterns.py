from django.contrib.auth.models import User
from django.db import transaction

from classifiers.scoring.patterns import choose_pattern, remove_pattern
from relations.models import Job
from relations.proposers.patterns.syntax import Pattern
from review.decisions.history import record
from review.models import Action, Change


@transaction.atomic
def switch_pattern(user: User, pattern: Pattern, enabled: bool) -> Change | None:
    """Also starts the job that reads the documents again. None if the pattern was in that state already."""
    if not choose_pattern(pattern, enabled):
        return None
    Job.start("extract", "Read the pages with the changed patterns", user)
    summary = f"Switched {'on' if enabled else 'off'} the {pattern.relation} pattern “{pattern.text}”"
    return record(user, Action.PATTERN, summary)


@transaction.atomic
def delete_pattern(user: User, relation: str, text: str) -> Change:
    if remove_pattern(relation, text):
        Job.start("extract", "Read the pages with the changed patterns", user)
    return record(user, Action.PATTERN, f"Deleted the {relation} pattern “{text}”")
