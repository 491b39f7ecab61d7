"""Roles. An admin is a user with `is_staff`; everyone else is an annotator."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

ADMIN_AREA = "/manage/"


class SignedInRequest(HttpRequest):
    """What a view receives once the login middleware has let the request through."""

    user: User


class AdminAreaMiddleware(MiddlewareMixin):
    """Guards by address, so that a new admin page cannot forget its check."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.path_info.startswith(ADMIN_AREA) and not request.user.is_staff:
            raise PermissionDenied("Only admins can open this page.")
