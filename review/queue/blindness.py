"""What an annotator may see of a triple. Audits, overlap and calibration are only worth anything if they are blind."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import QuerySet

from relations.lib.bulk import among
from relations.models import Status, Triple
from relations.models.triples import PEOPLE_STATUSES
from review.models import Vote
from review.queue import calibration, overlap


class Viewer:
    def __init__(self, user: User) -> None:
        self.is_admin = user.is_staff
        self.veiled = set() if self.is_admin else _judged_by_others_only(user)

    def sees_workings(self, triple: Triple) -> bool:
        """Its score and votes. Any triple that the machine decided may be drawn for an audit."""
        return self.is_admin or (triple.status in PEOPLE_STATUSES and triple.pk not in self.veiled)

    def status_of(self, triple: Triple) -> Status:
        return Status.QUEUED if triple.pk in self.veiled else Status(triple.status)

    def rows(self, triples: Iterable[Triple]) -> list[dict]:
        return [self.row(triple) for triple in triples]

    def row(self, triple: Triple) -> dict:
        return {"triple": triple, "status": self.status_of(triple), "open": self.sees_workings(triple)}


def _judged_by_others_only(user: User) -> set[int]:
    """The triples that have a verdict, and on which this person may still be asked for their own."""
    asked = {*overlap.awaited().values_list("triple", flat=True), *calibration.open_triples()}
    current = among(Vote.objects.filter(current=True), "triple", asked).values_list("triple", "annotator")
    return {triple for triple, _ in current} - {triple for triple, person in current if person == user.pk}


def disputes(user: User) -> QuerySet[Triple]:
    """Without those that `user` has yet to judge in a calibration round, where they must not see others' votes."""
    judged = Vote.objects.filter(annotator=user, current=True).values("triple")
    blind = calibration.open_triples().exclude(triple__in=judged)
    return Triple.objects.filter(status=Status.DISPUTED).exclude(pk__in=blind)
