"""Who is calling: the owner of a token, or someone logged in in this browser."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBasicAuth, HttpBearer, SessionAuth

from review.accounts.tokens import owner_of


class ApiRequest(HttpRequest):
    auth: User


class _Checked:
    def __init__(self, admins_only: bool) -> None:
        super().__init__()
        self.admins_only = admins_only

    def allowed(self, user: User | None) -> User | None:
        if user and self.admins_only and not user.is_staff:
            raise HttpError(403, "Only admins can do this.")
        return user


class BearerToken(_Checked, HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return self.allowed(owner_of(token))


class Login(_Checked, SessionAuth):
    def __call__(self, request: HttpRequest) -> User | None:
        # The check against forged requests comes first, and would hide that a caller has only a wrong token.
        return super().__call__(request) if request.user.is_authenticated else None

    def authenticate(self, request: HttpRequest, key: str | None) -> User | None:
        return self.allowed(request.user if isinstance(request.user, User) else None)


class TokenAsPassword(HttpBasicAuth):
    """Many SPARQL clients can send nothing else. A browser may repeat it unasked, so it serves only to query."""

    def authenticate(self, request: HttpRequest, username: str, password: str) -> User | None:
        return owner_of(password)


ANYONE, ADMINS = ([BearerToken(admins_only), Login(admins_only)] for admins_only in (False, True))
