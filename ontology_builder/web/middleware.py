"""What every response has in common: a content policy, and a way on from a user's mistake."""

import logging
from http import HTTPStatus
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from ontology_builder.services.workspace import explanation_of
from ontology_builder.web.access import API
from relations.lib.errors import UserError

CONTENT_POLICY = (
    "default-src 'self'; style-src-attr 'unsafe-inline'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
UNAVAILABLE = "The server cannot use its database or its disk, and its log says why. Try again later."


class ContentPolicyMiddleware(MiddlewareMixin):
    """Pages quote text from anywhere. Should any get through unescaped, it still cannot run."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_POLICY)
        return response


class UserErrorMiddleware(MiddlewareMixin):
    """A view may simply raise a UserError. Its message is shown on the page that the form was sent from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UserError):
            if not is_unavailable(error):
                return None
            # Without the request, so that the page needs no query.
            return HttpResponse(render_to_string("400.html", {"reason": UNAVAILABLE}), status=503)
        origin = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(origin, request.get_host()):
            messages.error(request, str(error))
            return HttpResponseRedirect(origin)
        return render(request, "400.html", {"reason": str(error)}, status=400)


class WrongMethodMiddleware(MiddlewareMixin):
    """A login or a reload opens a form's address with GET. That leads to the page that the form is on."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        if request.path_info.startswith(API):
            allowed = response["Allow"]
            return JsonResponse(
                {"error": f"This address takes only {allowed}."}, status=405, headers={"Allow": allowed}
            )
        if request.method not in ("GET", "HEAD"):
            page = render(request, "400.html", {"reason": "Nothing can be sent to this page."}, status=405)
            page["Allow"] = response["Allow"]
            return page
        return HttpResponseRedirect(_page_above(request.path_info))


def _page_above(address: str) -> str:
    above = (f"{str(parent).rstrip('/')}/" for parent in PurePosixPath(address).parents)
    return next(filter(is_valid_path, above))


def is_unavailable(error: Exception) -> bool:
    """As with a full disk or a damaged database. The cause names a path, so it goes only to the log."""
    if explained := explanation_of(error):
        logging.getLogger(__name__).error(explained)
    return bool(explained)
