"""The gate: the only code that writes a triple's status and who decided it."""

from django.db.models import Case, F, Q, QuerySet, TextField, Value, When

from classifiers.versions import active_model
from relations.models import Status, Triple
from relations.models.triples import MACHINE_STATUSES


def regate(triples: QuerySet[Triple]) -> int:
    """Redo the machine's decisions among `triples`, and return how many changed."""
    model = active_model()
    free = Q(doubt="", hold="", sent_back=False)
    rules = [When(~Q(withdrawn=""), then=Value(Status.AUTO_REJECTED))]
    for threshold in model.thresholds.all():
        if threshold.accept_from is not None:
            above = Q(lane=threshold.lane, score__gte=threshold.accept_from)
            rules.append(When(above & free, then=Value(Status.AUTO_ACCEPTED)))
        if threshold.reject_below is not None:
            below = Q(lane=threshold.lane, score__lt=threshold.reject_below, sent_back=False)
            rules.append(When(below, then=Value(Status.AUTO_REJECTED)))
    status = Case(*rules, default=Value(Status.QUEUED), output_field=TextField())
    decider = Case(*(When(rule.condition, then=Value(str(model))) for rule in rules), default=Value(""))
    # The status condition is part of the UPDATE, so a vote cast meanwhile is never overwritten.
    undecided = triples.filter(status__in=MACHINE_STATUSES).alias(due=status, decider=decider)
    return undecided.exclude(status=F("due"), decided_by=F("decider")).update(status=status, decided_by=decider)
