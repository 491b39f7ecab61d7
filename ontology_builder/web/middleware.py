"""What every response has in common: a content policy, and a way on from a user's mistake."""

import logging
from http import HTTPStatus
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from ontology_builder.services.workspace import explanation_of
from relations.lib.errors import UserError

CONTENT_POLICY = (
    "default-src 'self'; style-src-attr 'unsafe-inline'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class ContentPolicyMiddleware(MiddlewareMixin):
    """Pages quote text from anywhere. Should any get through unescaped, it still cannot run."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_POLICY)
        return response


class UserErrorMiddleware(MiddlewareMixin):
    """A view may simply raise a UserError. Its message is shown on the page that the form was sent from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UserError):
            return _unavailable(error)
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
        if request.method not in ("GET", "HEAD"):
            page = render(request, "400.html", {"reason": "Nothing can be sent to this page."}, status=405)
            page["Allow"] = response["Allow"]
            return page
        return HttpResponseRedirect(_page_above(request.path_info))


def _page_above(address: str) -> str:
    above = (f"{str(parent).rstrip('/')}/" for parent in PurePosixPath(address).parents)
    return next(filter(is_valid_path, above))


def _unavailable(error: Exception) -> HttpResponse | None:
    """For a full disk or a damaged database. The page names no path, and needs no query."""
    if not (explained := explanation_of(error)):
        return None
    logging.getLogger(__name__).error(explained)
    reason = "The server cannot use its database or its disk, and its log says why. Try again later."
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=503)
