"""The API as a whole. Every refusal is a JSON object with one `error`, in words."""

import logging
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from ontology_builder.web.api import managing, reading, reviewing, sparql
from ontology_builder.web.api.access import ANYONE
from ontology_builder.web.middleware import UNAVAILABLE, is_unavailable
from relations.lib.errors import UserError

api = NinjaAPI(title="Ontology Builder", version=version("ontology-builder"), auth=ANYONE, docs_url=None)
for area in reading, reviewing, managing, sparql:
    api.add_router("", area.router)


def _refusal(status: int, message: str) -> HttpResponse:
    return JsonResponse({"error": message}, status=status)


def _explain(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case AuthenticationError():
            response = _refusal(401, "Send a valid token, as `Authorization: Bearer TOKEN`.")
            response["WWW-Authenticate"] = 'Basic realm="token"' if request.path.endswith("/sparql") else "Bearer"
            return response
        case ValidationError():
            first = error.errors[0]
            place = [str(part) for part in first["loc"] if part not in ("body", "query", "asked")]
            return _refusal(400, f"{'.'.join(place) or 'body'}: {first['msg']}.")
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            return _refusal(413, f"A request may have at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MB.")
        case HttpError():
            return _refusal(error.status_code, str(error))
        case Http404():
            return _refusal(404, "There is nothing with that id.")
        case UserError() | SuspiciousOperation():
            return _refusal(400, str(error))
    if is_unavailable(error):
        return _refusal(503, UNAVAILABLE)
    logging.getLogger(__name__).error("%s failed", request.path, exc_info=error)
    return _refusal(500, "The server met a bug, and its log has the details.")


@csrf_exempt
def _unknown(request: HttpRequest) -> HttpResponse:
    return _refusal(404, "There is no such address. /api/openapi.json lists them.")


for kind in Exception, AuthenticationError, HttpError, ValidationError, Http404:  # in place of Ninja's own
    api.add_exception_handler(kind, _explain)

urlpatterns = [path("", _unknown), path("", api.urls), re_path("", _unknown)]
