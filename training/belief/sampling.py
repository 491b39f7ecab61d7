"""Draws the triples to label. Those of well-known terms are few but matter most, so they are oversampled."""

import random
from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from relations.models import Evidence, Origin, Triple

WELL_KNOWN = 6  # documents
SIZES = {"likely": 3200, "unlikely": 800, "well_known": 2000}


def draw(held_out: Collection[str]) -> dict[int, str]:
    """The stratum of each triple drawn. `held_out` has the titles of the pages that were scored out of fold."""
    said = Evidence.objects.filter(triple=OuterRef("pk"), origin=Origin.TEXT, doubt="")
    likely, unseen = said.filter(starter_score__gte=0.5), said.filter(document__title__in=held_out)
    triples = Triple.objects.filter(withdrawn="").order_by("lottery")
    strata: dict[str, QuerySet[Triple]] = {
        "likely": triples.filter(Exists(likely & unseen)),
        "unlikely": triples.filter(Exists(unseen), ~Exists(likely)),
        "well_known": triples.filter(Exists(likely), subject__document_count__gte=WELL_KNOWN),
    }
    drawn: dict[int, str] = {}
    for name, some in strata.items():
        left = [pk for pk in some.values_list("pk", flat=True) if pk not in drawn]
        drawn |= dict.fromkeys(random.Random(name).sample(left, SIZES[name]), name)
    return drawn
