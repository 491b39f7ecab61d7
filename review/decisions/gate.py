"""The gate: the only code that writes a triple's status and who decided it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, Exists, F, IntegerField, OuterRef, Q, QuerySet, TextField, Value, When
from django.db.models.lookups import In

from classifiers.models import Threshold
from classifiers.scoring.versions import active_model
from relations.lib.batches import batches
from relations.lib.prepared import prepared
from relations.models import Decider, Status, Triple
from relations.models.triples import MACHINE_STATUSES, OPEN, PEOPLE_STATUSES
from review.models import Skip, Vote

IDS_A_QUERY = 5000
MAY_ACCEPT = Q(doubt="", hold="", sent_back=False, dissent=0)
MAY_REJECT = Q(sent_back=False)


class Decision(NamedTuple):
    """Fields of a Triple."""

    status: str
    decider: str
    deciding_people: tuple[int, ...] = ()


class Say(NamedTuple):
    """A current vote or, with no verdict, a request for an admin's ruling."""

    person: int
    verdict: str = ""
    purpose: str = ""


UNDECIDED = Decision(Status.QUEUED, "")


def regate(triples: QuerySet[Triple]) -> int:
    """Bring `triples` into line with the votes, thresholds and holds, and return how many changed."""
    if triples.query.where:
        # A subquery, because PostgreSQL rechecks only the outer conditions on a row that a vote has just changed.
        triples = Triple.objects.filter(pk__in=triples.values("pk"))
    wrong = _misjudged(triples)
    with transaction.atomic():
        for some in batches(wrong, IDS_A_QUERY):
            lock(some)
            regate_locked(some)
        return len(wrong) + _apply_thresholds(triples)


def _misjudged(triples: QuerySet[Triple]) -> list[int]:
    """Those whose status differs from what people have decided. It only reads, so it holds up no vote."""
    voted = Exists(Vote.objects.filter(triple=OuterRef("pk"), current=True))
    passed = Exists(Skip.objects.filter(triple=OuterRef("pk"), to_admin=True))
    touched = triples.filter(~Q(status__in=MACHINE_STATUSES) | ~Q(known_from="") | voted | passed)
    wrong = []
    for rows in batches(list(touched.values_list("pk", *Decision._fields)), IDS_A_QUERY):
        due = _people_decisions([pk for pk, *_ in rows])
        for pk, status, decider, people in rows:
            stored = Decision(status, decider, tuple(people)) if status in PEOPLE_STATUSES else None
            if due.get(pk) != stored:
                wrong.append(pk)
    return sorted(wrong)


def lock(triples: Collection[int]) -> None:
    """Hold these triples until the transaction ends, so that votes on one are counted in turn."""
    if transaction.get_connection().features.has_select_for_update:
        list(Triple.objects.filter(pk__in=triples).order_by("pk").select_for_update(no_key=True).values("pk"))


def regate_locked(triples: Collection[int]) -> None:
    """The quick way, for a caller that holds the lock on triples whose votes it has just changed."""
    due = _people_decisions(triples)
    groups = defaultdict(list)
    for pk in triples:
        groups[due.get(pk, UNDECIDED)].append(pk)
    for decision, some in groups.items():
        Triple.objects.filter(pk__in=some).update(**decision._asdict(), deciding_model=None, unweighed=True)
    if UNDECIDED in groups:
        _apply_thresholds(Triple.objects.filter(pk__in=groups[UNDECIDED]))


def regate_open(triples: Collection[int]) -> None:
    """For triples that have become moot or ceased to be. Nothing else bears on that, so they are weighed already."""
    chosen = Triple.objects.filter(pk__in=triples, sent_back=False)
    chosen.filter(status=Status.QUEUED).exclude(moot="").update(status=Status.MOOT)
    chosen.filter(status=Status.MOOT, moot="").update(status=Status.QUEUED)


def decision_of(says: Sequence[Say]) -> Decision:
    """Rulings outrank other votes. Those that count must agree, or the triple is disputed."""
    counted = [say for say in says if say.purpose in Vote.RULINGS] or says
    people = tuple(sorted({say.person for say in counted}))
    verdicts = {say.verdict for say in counted}
    if verdicts == {Vote.Verdict.ACCEPT}:
        return Decision(Status.ACCEPTED, Decider.PEOPLE, people)
    return Decision(Status.REJECTED if verdicts == {Vote.Verdict.REJECT} else Status.DISPUTED, Decider.PEOPLE, people)


def _people_decisions(triples: Collection[int]) -> dict[int, Decision]:
    says = defaultdict(list)
    for triple, *say in _current_votes(triples) + _passes(triples):
        says[triple].append(Say(*say))
    known = _imported(set(triples) - says.keys())
    imported = {triple: Decision(Status.ACCEPTED, Decider.IMPORT) for (triple,) in known}
    return imported | {triple: decision_of(some) for triple, some in says.items()}


@prepared
def _current_votes(triples: Collection[int]) -> QuerySet:
    votes = Vote.objects.filter(triple__in=triples, current=True)
    return votes.values_list("triple", "annotator", "verdict", "purpose")


@prepared
def _passes(triples: Collection[int]) -> QuerySet:
    passed = Skip.objects.filter(triple__in=triples, to_admin=True, triple__withdrawn="")
    return passed.values_list("triple", "annotator")


@prepared
def _imported(triples: Collection[int]) -> QuerySet:
    """The facts of an imported ontology are not asked again."""
    candidates = Triple.objects.filter(pk__in=triples, withdrawn="", sent_back=False)
    return candidates.exclude(known_from="").values_list("pk")


def passing_the_gate() -> QuerySet[Triple]:
    """Those that the machine accepts, or would if nobody had judged them."""
    return Triple.objects.filter(_cuts(active_model().thresholds.all())[0] & MAY_ACCEPT)


def _cuts(thresholds: QuerySet[Threshold]) -> tuple[Q, Q]:
    above, below = Q(pk__in=[]), Q(pk__in=[])
    for lane, accept_from, reject_below in thresholds.values_list("lane", "accept_from", "reject_below"):
        if accept_from is not None:
            above |= Q(lane=lane, score__gte=accept_from)
        if reject_below is not None:
            below |= Q(lane=lane, score__lt=reject_below - F("dissent"))  # no denial decides alone
    return above, below


def statuses_without_votes(triples: QuerySet[Triple]) -> dict[int, Status]:
    rows = triples.values_list("pk", _machine_status(active_model().thresholds.all()))
    return {pk: Status(status) for pk, status in rows}


def _machine_status(thresholds: QuerySet[Threshold]) -> Case:
    above, below = _cuts(thresholds)
    return Case(
        When(~Q(withdrawn=""), then=Value(Status.AUTO_REJECTED)),
        When(above & MAY_ACCEPT, then=Value(Status.AUTO_ACCEPTED)),
        When(below & MAY_REJECT, then=Value(Status.AUTO_REJECTED)),
        When(~Q(moot="") & MAY_REJECT, then=Value(Status.MOOT)),
        default=Value(Status.QUEUED),
        output_field=TextField(),
    )


def _apply_thresholds(triples: QuerySet[Triple]) -> int:
    model = active_model()
    # Only the lanes in use: for a vote's few triples, writing the query takes longer than running it.
    status = _machine_status(model.thresholds.filter(lane__in=triples.values("lane")))
    # The status condition is part of each UPDATE, so a vote cast meanwhile is never overwritten. It is negated so
    # that SQLite does not walk the whole status index for a few triples.
    undecided = triples.exclude(status__in=PEOPLE_STATUSES)
    by_another_model = ~Q(status__in=OPEN) & ~Q(deciding_model=model.pk)
    queued = In(status, OPEN)
    return undecided.filter(~Q(status=status) | by_another_model).update(
        status=status,
        unweighed=True,
        decider=Case(When(queued, then=Value("")), default=Value(Decider.MODEL)),
        deciding_model=Case(When(queued, then=None), default=Value(model.pk), output_field=IntegerField()),
    )
