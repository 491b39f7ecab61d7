"""What review has gained so far, what the rest of the queue should, and where it stops paying."""

from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Case, Count, Exists, F, Max, OuterRef, Q, Sum, Value, When
from django.db.models.functions import Coalesce, Floor, Least

from relations.models import Status
from relations.models.triples import VALUE
from relations.ontology.scope import saved_scope
from review.audit.totals import Pace
from review.decisions.gate import passing_the_gate
from review.models import Vote
from review.queue.filters import Filter

WORTH_ASKING = 0.5  # facts that a verdict is expected to add, inferred ones included
STEPS, HIGHEST = 20, 10  # values are grouped by the twentieth, up to this
POINTS = 50
UNREAD = (Vote.Purpose.BULK, Vote.Purpose.IMPORT)

Curve = list[tuple[float, float]]  # hours, and stated facts


@dataclass(frozen=True)
class Returns:
    so_far: Curve
    ahead: Curve  # from where `so_far` ends
    finish: tuple[float, float]  # the point of `ahead` at which it stops paying
    claims: int  # up to there

    @property
    def facts_to_gain(self) -> int:
        return round(self.finish[1] - self.so_far[-1][1])


def returns(pace: Pace) -> Returns:
    so_far = _so_far(pace)
    queued = (
        Filter(scope=saved_scope())
        .triples(Status.QUEUED)
        .annotate(step=Floor(Least(VALUE, Value(HIGHEST * 1.0)) * STEPS))
    )
    steps = list(queued.values_list("step").annotate(size=Count("*"), facts=Sum("score")).order_by("-step"))
    ahead = _summed(so_far[-1], [(size * pace.seconds / 3600, facts) for _, size, facts in steps])
    paying = [size for step, size, _ in steps if step >= WORTH_ASKING * STEPS]
    return Returns(so_far, ahead, ahead[len(paying)], sum(paying))


def _so_far(pace: Pace) -> Curve:
    """A fact is gained by the first verdict that accepts it, unless the machine would accept it too."""
    read = Vote.objects.filter(retracted=False).exclude(purpose__in=UNREAD)
    if not (last := read.aggregate(last=Max("pk"))["last"]):
        return [(0, 0)]
    earlier = Vote.objects.filter(triple=OuterRef("triple"), current=True, pk__lt=OuterRef("pk"))
    is_gain = Q(
        ~Exists(earlier),
        ~Exists(passing_the_gate().filter(pk=OuterRef("triple"))),
        current=True,
        triple__status=Status.ACCEPTED,
    )
    # A fix is two votes, and one verdict's time.
    seconds = Case(When(fix_of__isnull=False, then=0.0), default=Coalesce("seconds", Value(float(pace.seconds))))
    steps = read.annotate(step=Floor((F("pk") - 1) * float(POINTS) / last)).values_list("step").order_by("step")
    sums = steps.annotate(time=Sum(seconds), facts=Count("pk", filter=is_gain))
    return _summed((0, 0), [(time / 3600, facts) for _, time, facts in sums])


def _summed(start: tuple[float, float], steps: Curve) -> Curve:
    return list(accumulate(steps, lambda total, step: (total[0] + step[0], total[1] + step[1]), initial=start))
