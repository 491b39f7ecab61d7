"""What every response has in common: a content policy, and one way of showing a user's mistake."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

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
            return None
        origin = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(origin, request.get_host()):
            messages.error(request, str(error))
            return HttpResponseRedirect(origin)
        return render(request, "400.html", {"reason": str(error)}, status=400)
