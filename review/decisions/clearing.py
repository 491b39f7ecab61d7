"""A threshold under `LIKELY` makes more triples likely, so that their terms need a place."""

from django.db import transaction
from django.db.models import Exists, Q, QuerySet

from classifiers.scoring.versions import active_model
from relations.lib.bulk import among
from relations.models import Evidence, Origin, Triple
from relations.ontology.children import SAID
from relations.terms.labels import LIKELY
from relations.terms.triples import ends_of, mark_unplaced
from relations.values.odds import believed
from relations.values.vocabulary import BACKBONE


def mark_clearing(triples: QuerySet[Triple]) -> bool:
    """True means that some terms must be placed again."""
    due, marked = _clearing(triples), set(triples.filter(clears=True).values_list("pk", flat=True))
    with transaction.atomic():
        for clears, some in (True, due - marked), (False, marked - due):
            if some:
                changed = among(Triple.objects.all(), "pk", some)
                mark_unplaced(ends_of(changed))
                changed.update(clears=clears)
    return due != marked


def _clearing(triples: QuerySet[Triple]) -> set[int]:
    """By its statements, not its own score: a placement that it causes may raise that, and so undo itself for ever."""
    thresholds = active_model().thresholds.filter(accept_from__lt=LIKELY).values_list("lane", "accept_from")
    low: dict[str | None, float] = {lane: score or 0 for lane, score in thresholds}
    if not low:
        return set()
    live = triples.filter(withdrawn="")
    said = Evidence.objects.filter(triple__in=live.values("pk"), lane__in=low).exclude(origin=Origin.NAMES)
    rows = said.exclude(document__excluded=True).values_list("triple", "lane", "score", "triple__credence")
    found = {pk for pk, lane, score, credence in rows if low[lane] <= believed(score, credence) < LIKELY}
    if BACKBONE in low:
        links = live.filter(~Q(Exists(SAID)), lane=BACKBONE, score__gte=low[BACKBONE], score__lt=LIKELY)
        found.update(links.values_list("pk", flat=True))
    return found
