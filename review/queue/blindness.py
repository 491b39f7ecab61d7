"""What a person may see of a triple. Audits, overlap and calibration are only worth anything if they are blind."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Protocol

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from relations.lib.bulk import among, listed
from relations.models import Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY, OPEN, PEOPLE_STATUSES
from relations.ontology.swaying import placed_through
from relations.ontology.weighing import open_beside
from relations.terms.ranking import Shown, best_first
from relations.terms.triples import ends_of
from review.accounts.people import reviewers
from review.decisions.gate import statuses_without_votes
from review.models import Look, Skip, Vote
from review.queue import calibration, overlap

PROMPT_UNDO = timedelta(minutes=10)  # after this, the first verdict still counts towards agreement


class Decided(Protocol):
    """A triple, or its row."""

    @property
    def pk(self) -> int: ...
    @property
    def status(self) -> str: ...


class Viewer:
    """An admin who reviews is veiled like anyone else. Making one notes that its person is looking."""

    def __init__(self, user: User, *, is_reviewing: bool = False) -> None:
        """The review page shows no verdict, so it is no look."""
        self.is_admin = user.is_staff
        unjudged = _dealt_with_by_others_only(user)
        only_manages = self.is_admin and not is_reviewing and not reviewers().filter(pk=user.pk).exists()
        # Everyone is asked to judge a round.
        blind = unjudged.intersection(calibration.open_triples()) if only_manages and unjudged else unjudged
        self.disguises: dict[int, Status] = {}  # what is shown in place of the real status
        self.hidden: set[int] = set()  # that these exist at all shows a colleague's verdict
        if blind:
            self._veil(blind)
        self.veiled = {pk for pk, status in self.disguises.items() if status not in IN_ONTOLOGY}
        self.waiting = {pk for pk, status in self.disguises.items() if status == Status.QUEUED} - self.hidden
        if not is_reviewing:
            _note_look(user, unveiled=blind != unjudged)

    def _veil(self, blind: set[int]) -> None:
        fixes = among(Vote.objects.filter(fix_of__current=True), "fix_of__triple", blind)
        lanes = dict(fixes.values_list("triple", "triple__lane"))
        self.hidden = {pk for pk, lane in lanes.items() if lane is None}
        as_before = _as_before(fixes, lanes.keys() - self.hidden - blind)
        moved = blind.union(pk for pk in lanes if as_before.get(pk) not in IN_ONTOLOGY)
        # A term's new place would show a verdict, as would a neighbour that is no longer asked.
        placed = placed_through(blind, moved - blind)
        self.hidden.update(pk for pk, is_stated in placed.items() if not is_stated)
        self.disguises = dict.fromkeys(moved.union(open_beside(moved), placed), Status.QUEUED) | as_before

    def sees_workings(self, triple: Decided) -> bool:
        """Its score and votes. Any triple that the machine decided may be drawn for an audit."""
        return (self.is_admin or triple.status in PEOPLE_STATUSES) and triple.pk not in self.disguises

    def status_of(self, triple: Decided) -> Status:
        return self.disguises.get(triple.pk) or Status(triple.status)

    def evidence(self, triples: Collection[int]) -> dict[int, list[Shown]]:
        """Best first. Evidence with no lane is a person's, and would show a colleague's fix."""
        ranked = best_first(triples)
        return {pk: [row for row in ranked[pk] if row.lane or pk not in self.disguises] for pk in triples}

    def terms(self, terms: QuerySet[Term]) -> QuerySet[Term]:
        """Without those that only a hidden fix names."""
        if not self.hidden:
            return terms
        named = ends_of(among(Triple.objects.all(), "pk", self.hidden))
        shown = Triple.objects.exclude(pk__in=listed(self.hidden))
        named -= {pk for side in ("subject", "object") for pk in among(shown, side, named).values_list(side, flat=True)}
        return terms.exclude(pk__in=listed(named), document=None, imported_iri="")

    def rows(self, triples: Iterable[Triple]) -> list[dict]:
        return [self.row(triple) for triple in triples if triple.pk not in self.hidden]

    def row(self, triple: Triple) -> dict:
        return {"triple": triple, "status": self.status_of(triple), "open": self.sees_workings(triple)}


def _dealt_with_by_others_only(user: User) -> set[int]:
    """The triples that have a verdict or a pass, and on which this person may still be asked for their own."""
    asked = {*overlap.awaited().values_list("triple", flat=True), *calibration.open_triples()}
    says = [say for rows in _says() for say in among(rows, "triple", asked).values_list("triple", "annotator")]
    return {triple for triple, _ in says} - {triple for triple, person in says if person == user.pk}


def _says() -> tuple[QuerySet[Vote], QuerySet[Skip]]:
    return Vote.objects.filter(current=True), Skip.objects.filter(to_admin=True)


def _as_before(fixes: QuerySet[Vote], triples: set[int]) -> dict[int, Status]:
    """Of the triples that these fixes have landed on, those that the machine had decided."""
    others = among(Vote.objects.filter(current=True).exclude(pk__in=fixes), "triple", triples)
    alone = among(Triple.objects.exclude(pk__in=others.values("triple")), "pk", triples)
    statuses = statuses_without_votes(alone) if triples else {}
    return {pk: status for pk, status in statuses.items() if status not in OPEN}


def _note_look(user: User, unveiled: bool) -> None:
    now = timezone.now()
    if unveiled or Vote.objects.filter(annotator=user, independent=True, created__gt=now - PROMPT_UNDO).exists():
        times = {"at": now, "unveiled_at": now} if unveiled else {"at": now}
        Look.objects.bulk_create(
            [Look(user=user, **times)], update_conflicts=True, update_fields=list(times), unique_fields=["user"]
        )


def may_have_seen(user: User, triple: int) -> bool:
    """Whether they have had unveiled pages since someone else judged or passed it."""
    looked = Look.objects.filter(user=user).values("unveiled_at")
    return any(rows.filter(~Q(annotator=user), triple=triple, created__lte=looked).exists() for rows in _says())


def is_still_blind(vote: Vote) -> bool:
    """Whether its person could give another verdict in its place that owes nothing to anyone else's."""
    if timezone.now() - vote.created >= PROMPT_UNDO:
        return False
    looked = Look.objects.filter(user=vote.annotator_id, at__gte=vote.created).values("at")
    others = (rows.filter(~Q(annotator=vote.annotator_id), triple=vote.triple_id) for rows in _says())
    return not any(rows.filter(created__lte=looked).exists() for rows in others)


def disputes(user: User) -> QuerySet[Triple]:
    """Without those that `user` has yet to judge in a calibration round, where they must not see others' votes."""
    own = (Q(triple__in=rows.filter(annotator=user).values("triple")) for rows in _says())
    blind = calibration.open_triples().exclude(Q.create(list(own), Q.OR))
    return Triple.objects.filter(status=Status.DISPUTED).exclude(pk__in=blind)


def note_full_look(user: User) -> None:
    """For what cannot be veiled, such as an export."""
    _note_look(user, unveiled=bool(_dealt_with_by_others_only(user)))


def note_look(user: User) -> None:
    """For a page that shows only what they have judged themselves."""
    _note_look(user, unveiled=False)
