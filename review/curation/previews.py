"""What an admin is told before a change is made."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from relations.lib.counting import counted
from relations.models import Evidence, Status, Triple

SAMPLE_SIZE = 20


@dataclass(frozen=True)
class Preview:
    question: str
    button: str
    effects: Sequence[str]
    warning: str = ""
    triples: Sequence[int] = ()  # a sample of those affected
    evidence: Sequence[Evidence] = ()


def by_status(triples: QuerySet[Triple]) -> dict[str, int]:
    return dict(triples.order_by().values_list("status").annotate(Count("pk")))


def status_words(counts: dict[str, int]) -> str:
    """As in "5 triples (2 auto-accepted, 3 queued)"."""
    present = [status for status in Status if counts.get(status)]
    if len(present) == 1:
        return counted(counts[present[0]], f"{present[0].label.lower()} triple")
    parts = ", ".join(f"{counts[status]:,} {status.label.lower()}" for status in present)
    return counted(sum(counts.values()), "triple") + (f" ({parts})" if parts else "")


def sample(triples: QuerySet[Triple]) -> list[int]:
    """A random sample, so that the best-scored few do not speak for the whole list."""
    # From the top, because audits draw from the bottom and the admin may be asked to judge those.
    return list(triples.order_by("-lottery").values_list("pk", flat=True)[:SAMPLE_SIZE])
