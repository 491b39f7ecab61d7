"""The gate: the only code that writes a triple's status and who decided it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, TextField, Value, When

from classifiers.versions import active_model
from relations.batches import batches
from relations.models import Status, Triple
from relations.models.triples import MACHINE_STATUSES
from review.models import Skip, Vote

PEOPLE_STATUSES = (Status.ACCEPTED, Status.REJECTED, Status.DISPUTED)
IDS_A_QUERY = 5000
MAY_ACCEPT = Q(doubt="", hold="", sent_back=False)
MAY_REJECT = Q(sent_back=False)


class Decision(NamedTuple):
    status: str
    decided_by: str


class Say(NamedTuple):
    """A current vote or, with no verdict, a request for an admin's ruling."""

    name: str
    verdict: str = ""
    purpose: str = ""


UNDECIDED = Decision(Status.QUEUED, "")


def regate(triples: QuerySet[Triple]) -> int:
    """Bring `triples` into line with the votes, thresholds and holds, and return how many changed."""
    # A subquery, because PostgreSQL rechecks only the outer conditions on a row that a vote has just changed.
    triples = Triple.objects.filter(pk__in=triples.values("pk"))
    with transaction.atomic():
        due = _imported(triples) | _people_decisions(triples.values("pk"))
        decided = triples.filter(status__in=PEOPLE_STATUSES).values_list("pk", "status", "decided_by")
        present = {pk: Decision(status, by) for pk, status, by in decided}
        wrong = sorted(pk for pk in due.keys() | present.keys() if due.get(pk) != present.get(pk))
        for some in batches(wrong, IDS_A_QUERY):
            lock(some)
            regate_locked(some)
        return len(wrong) + _apply_thresholds(triples)


def lock(triples: Collection[int]) -> None:
    """Hold these triples until the transaction ends, so that votes on one are counted in turn."""
    if transaction.get_connection().features.has_select_for_update:
        list(Triple.objects.filter(pk__in=triples).order_by("pk").select_for_update(no_key=True).values("pk"))


def regate_locked(triples: Collection[int]) -> None:
    """The quick way, for a caller that holds the lock on triples whose votes it has just changed."""
    due = _people_decisions(triples)
    if unvoted := set(triples) - due.keys():
        due |= _imported(Triple.objects.filter(pk__in=unvoted))
    groups = defaultdict(list)
    for pk in triples:
        groups[due.get(pk, UNDECIDED)].append(pk)
    for decision, some in groups.items():
        Triple.objects.filter(pk__in=some).update(**decision._asdict())
    if UNDECIDED in groups:
        _apply_thresholds(Triple.objects.filter(pk__in=groups[UNDECIDED]))


def decision_of(says: Sequence[Say]) -> Decision:
    """Rulings outrank other votes. Those that count must agree, or the triple is disputed."""
    counted = [say for say in says if say.purpose in Vote.RULINGS] or says
    names = ", ".join(sorted({say.name for say in counted}))
    verdicts = {say.verdict for say in counted}
    if verdicts == {Vote.Verdict.ACCEPT}:
        return Decision(Status.ACCEPTED, names)
    return Decision(Status.REJECTED if verdicts == {Vote.Verdict.REJECT} else Status.DISPUTED, names)


def _people_decisions(triples: Collection[int] | QuerySet) -> dict[int, Decision]:
    says = defaultdict(list)
    votes = Vote.objects.filter(triple__in=triples, current=True)
    for triple, *say in votes.values_list("triple", "annotator__username", "verdict", "purpose"):
        says[triple].append(Say(*say))
    passed = Skip.objects.filter(triple__in=triples, to_admin=True, triple__withdrawn="")
    for triple, name in passed.values_list("triple", "annotator__username"):
        says[triple].append(Say(name))
    return {triple: decision_of(some) for triple, some in says.items()}


def _imported(triples: QuerySet[Triple]) -> dict[int, Decision]:
    """The facts of an imported ontology are not asked again."""
    known = triples.filter(withdrawn="", sent_back=False).exclude(known_from="").values_list("pk", "known_from")
    return {pk: Decision(Status.ACCEPTED, f"imported from {name}") for pk, name in known}


def _apply_thresholds(triples: QuerySet[Triple]) -> int:
    model = active_model()
    rules = [When(~Q(withdrawn=""), then=Value(Status.AUTO_REJECTED))]
    for threshold in model.thresholds.all():
        if threshold.accept_from is not None:
            above = Q(lane=threshold.lane, score__gte=threshold.accept_from)
            rules.append(When(above & MAY_ACCEPT, then=Value(Status.AUTO_ACCEPTED)))
        if threshold.reject_below is not None:
            below = Q(lane=threshold.lane, score__lt=threshold.reject_below)
            rules.append(When(below & MAY_REJECT, then=Value(Status.AUTO_REJECTED)))
    status = Case(*rules, default=Value(Status.QUEUED), output_field=TextField())
    decider = Case(*(When(rule.condition, then=Value(str(model))) for rule in rules), default=Value(""))
    # The status condition is part of the UPDATE, so a vote cast meanwhile is never overwritten.
    undecided = triples.filter(status__in=MACHINE_STATUSES).alias(due=status, decider=decider)
    return undecided.exclude(status=F("due"), decided_by=F("decider")).update(status=status, decided_by=decider)
