"""The query operation of the SPARQL 1.1 Protocol."""

from threading import BoundedSemaphore

from django.http import HttpResponse
from ninja import Router
from ninja.errors import HttpError

from ontology_builder.services.querying import sparql
from ontology_builder.web.api.access import ANYONE, ApiRequest, TokenAsPassword
from relations.lib.errors import UserError
from relations.rdf.query.evaluating import GRAPHS, TABLES
from relations.rdf.query.running import Query

router = Router(auth=[TokenAsPassword(), *ANYONE], tags=["SPARQL"])
AT_ONCE, PATIENCE = 2, 2  # queries, and seconds: the server's other threads stay free for verdicts
_turns = BoundedSemaphore(AT_ONCE)


@router.get("/sparql")
def get_query(request: ApiRequest, query: str = "", release: str | None = None) -> HttpResponse:
    """Read-only, over the plain form of the accepted ontology or of a release. `Accept` chooses the format."""
    return _answer(request, query, release)


@router.post("/sparql")
def post_query(request: ApiRequest, release: str | None = None) -> HttpResponse:
    """The query is a form’s field `query`, or a body of the type `application/sparql-query`."""
    is_direct = request.content_type == "application/sparql-query"
    query = request.body.decode(errors="replace") if is_direct else request.POST.get("query", "")
    return _answer(request, query, request.POST.get("release", release))


def _answer(request: ApiRequest, text: str, release: str | None) -> HttpResponse:
    given = {*request.GET, *request.POST}
    if "update" in given or request.content_type == "application/sparql-update":
        raise UserError("Queries can only read.")
    if given & {"default-graph-uri", "named-graph-uri"}:
        raise UserError("There is one graph. To ask a release, give its name as `release`.")
    types = (request.get_preferred_type(offered) or offered[0] for offered in (TABLES, GRAPHS))
    if not _turns.acquire(timeout=PATIENCE):
        raise HttpError(429, f"{AT_ONCE} queries are running, which is the limit. Try again in a moment.")
    try:
        results = sparql(request.auth, Query(text, next(types), next(types)), release)
    finally:
        _turns.release()
    return HttpResponse(results.content, f"{results.media_type}; charset=utf-8", headers={"Vary": "Accept"})
