from collections.abc import Collection

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from relations.models import Status, Triple
from review import audit
from review.models import Vote
from review.queue import calibration, overlap


def hidden_from(user: User, triples: Collection[int] | QuerySet) -> set[int]:
    """Those among `triples` that `user` may yet be asked to judge, and so must see no score or vote of."""
    asked = (
        Q(status=Status.QUEUED)
        | Q(pk__in=overlap.awaited().values("triple"))
        | Q(pk__in=calibration.open_triples())
        | Q(pk__in=audit.wanted().values("triple"))
    )
    judged = Vote.objects.filter(annotator=user, current=True, triple__in=triples).values("triple")
    return set(Triple.objects.filter(asked, pk__in=triples).exclude(pk__in=judged).values_list("pk", flat=True))
