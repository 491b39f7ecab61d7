"""A person's verdicts, from a program of their own."""

from uuid import uuid4

from ninja import Router

from ontology_builder.services.listing import triple_records
from ontology_builder.web.api import schemas
from ontology_builder.web.api.access import ApiRequest
from relations.models import Triple
from relations.ontology.scope import saved_scope
from review.queue import dealing
from review.queue.actions import judge_by_id
from review.queue.filters import Filter

router = Router(tags=["Reviewing"])


@router.post("/cards", response=list[schemas.Card])
def deal_cards(request: ApiRequest) -> list[schemas.Card]:
    """Your next claims, as the review page deals them, audits included. Nobody else gets them for ten minutes."""
    _, cards = dealing.deal(dealing.Hand(request.auth, uuid4(), Filter(scope=saved_scope())))
    dealt = Triple.objects.filter(pk__in=[pk for card in cards for pk in card.triples]).order_by("pk")
    return [schemas.Card(**vars(record)) for record in triple_records(dealt, None)]


@router.post("/verdicts", response=schemas.Stored)
def send_verdicts(request: ApiRequest, body: schemas.Verdicts) -> schemas.Stored:
    """Your own, on queued or dealt triples. A machine’s belong under `/opinions`. All are stored, or none."""
    return schemas.Stored(
        stored=judge_by_id(request.auth, [(it.triple, it.verdict, it.comment) for it in body.verdicts])
    )
