from collections.abc import Collection

from django.db.models import Count, QuerySet

from review.accounts.people import reviewers
from review.models import Skip


def skipped_by_all(triples: Collection[int] | QuerySet) -> set[int]:
    """Those among `triples` that everyone now reviewing has skipped."""
    skips = Skip.objects.filter(triple__in=triples, to_admin=False)
    if not skips.exists():
        return set()
    team = list(reviewers().values_list("pk", flat=True))
    counts = skips.filter(annotator__in=team).values("triple").annotate(people=Count("pk"))
    return set(counts.filter(people=len(team)).values_list("triple", flat=True))
