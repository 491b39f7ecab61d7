"""Roles. An admin is a user with `is_staff`; everyone else is an annotator."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

ADMIN_AREA, API = "/manage/", "/api/"


class SignedInRequest(HttpRequest):
    """What a view receives once the login middleware has let the request through."""

    user: User


class LoginMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        """The API asks for a login or a token by itself."""
        return None if request.path_info.startswith(API) else super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> HttpResponseRedirect:
        # A page's script keeps what it could not send. A form's content is lost.
        if request.method == "POST" and request.get_preferred_type(["application/json", "text/html"]) == "text/html":
            messages.warning(request, "Your login had expired, so nothing was changed. Log in and send it again.")
        return super().handle_no_permission(request, view_func)


class AdminAreaMiddleware(MiddlewareMixin):
    """Guards by address, so that a new admin page cannot forget its check."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.path_info.startswith(ADMIN_AREA) and not request.user.is_staff:
            raise PermissionDenied("Only admins can open this page.")
