"""The audit items that the queue asks about, blind, and what follows from their verdicts."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from relations.lib.batches import batches
from relations.models import Setting
from relations.models.triples import PEOPLE_STATUSES
from review.audit.judging import judge
from review.decisions.gate import IDS_A_QUERY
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
    turn = wanted().values_list("turn", flat=True).first()
    if turn is None:
        return 0
    return max(usual_share(), SHARE_WHILE_TUNING) if turn < 0 else usual_share()


def is_audit(triple_id: int) -> bool:
    return AuditItem.objects.filter(triple=triple_id, turn__isnull=False).exists()


def after_votes(triple_ids: Iterable[int]) -> None:
    """Call it once the change is committed."""
    # Not only the prefix: the item that held it up may have been withdrawn, or its last reviewer disabled, unnoticed.
    counts = Q(position__lte=F("audit__judged")) | Q(turn__isnull=False)
    reached = AuditItem.objects.filter(counts, audit__threshold__model__active=True)
    audits = {
        audit
        for some in batches(triple_ids, IDS_A_QUERY)
        for audit in reached.filter(triple__in=some).values_list("audit", flat=True)
    }
    for audit in sorted(audits):
        judge(audit)
