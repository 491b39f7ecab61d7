from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from relations.lib.bulk import among
from relations.models import Status
from relations.models.triples import PEOPLE_STATUSES
from review.audit import asking
from review.models import Skip, Vote
from review.queue import calibration, overlap
from review.queue.availability import not_skipped, unseen_by
from review.queue.filters import Filter
from review.queue.preferences import Preferences


@dataclass(frozen=True)
class Progress:
    decided: int  # by anyone on the team
    left: int  # every claim that this person could still be dealt
    skipped: int
    mine: int  # their verdicts in the last 24 hours
    in_round: bool  # an open calibration round still has cards for them


def progress(user: User, filter: Filter) -> Progress:
    skips = filter.within(Skip.objects.filter(annotator=user, to_admin=False))
    queued = filter.triples(Status.QUEUED).count() - skips.filter(triple__status=Status.QUEUED).count()
    # A round's cards are dealt whatever the filter.
    in_round = set(unseen_by(user.pk, calibration.open_triples()).values_list("triple", flat=True))
    counted = among(filter.triples(Status.QUEUED), "pk", in_round).values_list("pk", flat=True) if in_round else ()
    besides = in_round.difference(counted)
    for rows in filter.within(asking.wanted()), filter.within(overlap.wanted_from(user.pk)):
        unqueued = unseen_by(user.pk, rows).exclude(triple__status=Status.QUEUED)
        besides.update(unqueued.values_list("triple", flat=True))
    if Preferences.read().order == "valuable":
        besides.update(not_skipped(user.pk, filter.at_stake(), "pk").values_list("pk", flat=True))
    lately = Vote.objects.filter(annotator=user, retracted=False, created__gte=timezone.now() - timedelta(days=1))
    return Progress(
        decided=filter.triples(*PEOPLE_STATUSES).filter(known_from="").count(),
        left=queued + len(besides),
        skipped=skips.exclude(triple__status__in=PEOPLE_STATUSES).count(),
        mine=lately.filter(token__isnull=False).count(),
        in_round=bool(in_round),
    )
