"""The audit items that the queue asks about, blind, and what follows from their verdicts."""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet

from relations.lib.prepared import prepared
from relations.models import Setting
from relations.models.triples import PEOPLE_STATUSES
from review.audit.judging import judge
from review.models import AuditItem

SHARE_SETTING, DEFAULT_SHARE = "audit share", 0.15
SHARE_WHILE_TUNING = 0.5


def wanted() -> QuerySet[AuditItem]:
    """The items that await a verdict, most urgent first. Their triples may have been decided by the machine."""
    asked = AuditItem.objects.filter(turn__isnull=False, triple__withdrawn="").order_by("turn")
    # Put as an exclusion, or SQLite starts from the index on status and visits every triple.
    return asked.exclude(triple__status__in=PEOPLE_STATUSES)


def usual_share() -> float:
    return Setting.read(SHARE_SETTING, DEFAULT_SHARE)


def set_usual_share(share: float) -> None:
    Setting.write(SHARE_SETTING, share)


def share() -> float:
    """The share of cards that should come from `wanted`."""
    for (turn,) in _next_turn(()):
        return max(usual_share(), SHARE_WHILE_TUNING) if turn < 0 else usual_share()
    return 0


@prepared
def _next_turn(_: Collection[int]) -> QuerySet:
    return wanted().values_list("turn")[:1]


def is_audit(triple_id: int) -> bool:
    return bool(_asked([triple_id]))


@prepared
def _asked(triples: Collection[int]) -> QuerySet:
    return AuditItem.objects.filter(triple__in=triples, turn__isnull=False).values_list("pk")


def after_votes(triple_ids: Collection[int]) -> None:
    """Call it once the change is committed."""
    for (audit,) in sorted(set(_audits_that_count(triple_ids))):
        judge(audit)


@prepared
def _audits_that_count(triples: Collection[int]) -> QuerySet:
    # Not only the prefix: the item that held it up may have been withdrawn, or its last reviewer disabled, unnoticed.
    counts = Q(position__lte=F("audit__judged")) | Q(turn__isnull=False)
    return AuditItem.objects.filter(counts, triple__in=triples, audit__threshold__model__active=True).values_list(
        "audit"
    )
