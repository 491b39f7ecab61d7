"""What anyone on the team may read."""

from enum import StrEnum

from django.db.models import Q
from django.http import Http404
from ninja import Query, Router

from ontology_builder.services import listing
from ontology_builder.web.api import schemas
from ontology_builder.web.api.access import ApiRequest
from relations.models import Triple
from relations.terms.search import search_terms
from relations.values import records
from relations.vocabulary import relation_named, wordings
from review.queue.blindness import Viewer
from review.queue.guideline import GENERAL, guideline

router = Router(tags=["Reading"])
Status = StrEnum("Status", list(listing.STATUSES))  # type: ignore[misc]


class TermFilter(schemas.Paging):
    q: schemas.Name = ""


class TripleFilter(schemas.Paging):
    status: Status | None = None
    relation: schemas.Name = ""
    term: schemas.Id | None = None


@router.get("/relations", response=list[schemas.Relation])
def list_relations(request: ApiRequest) -> list[schemas.Relation]:
    """Each with what annotators are told counts as right."""
    told = guideline()
    return [
        schemas.Relation(name=name, wording=wording, guideline=f"{told.get(name, '')}\n\n{told[GENERAL]}".strip())
        for name, wording in wordings().items()
    ]


@router.get("/terms", response=schemas.Terms)
def list_terms(request: ApiRequest, asked: Query[TermFilter]) -> schemas.Terms:
    """With `q`, those that have all its words in a name."""
    terms = Viewer(request.auth).terms(search_terms(asked.q)).filter(blocked=False)
    items = listing.term_records(listing.page_of(terms, asked.after, asked.limit))
    return schemas.Terms(items=items, next=items[-1].id if len(items) == asked.limit else None)


@router.get("/triples", response=schemas.Triples)
def list_triples(request: ApiRequest, asked: Query[TripleFilter]) -> schemas.Triples:
    """The status `ontology` is `accepted` and `auto_accepted` together. `term` is the id of either end."""
    viewer = Viewer(request.auth)
    triples = listing.of_status(asked.status or "", viewer.disguises).exclude(pk__in=viewer.hidden)
    if asked.relation:
        triples = triples.filter(relation=relation_named(asked.relation))
    if asked.term is not None:
        triples = triples.filter(Q(subject=asked.term) | Q(object=asked.term))
    items = listing.triple_records(listing.page_of(triples, asked.after, asked.limit), viewer)
    return schemas.Triples(items=items, next=items[-1].id if len(items) == asked.limit else None)


@router.get("/triples/{int:id}", response=records.Triple)
def get_triple(request: ApiRequest, id: int) -> records.Triple:
    viewer = Viewer(request.auth)
    for record in listing.triple_records(Triple.objects.filter(pk=id).exclude(pk__in=viewer.hidden), viewer):
        return record
    raise Http404
