"""What a card showed, signed, so that a vote records it even if the document changes meanwhile."""

from django.contrib.auth.models import User
from django.core import signing

from relations.lib.errors import UserError
from review.decisions.wording import Wording


def write_ticket(user: User, shown: Wording) -> str:
    return _signer(user).sign_object(shown)


def read_ticket(user: User, ticket: str) -> Wording:
    try:
        return _signer(user).unsign_object(ticket)
    except signing.BadSignature:
        raise UserError("This card was not dealt to you. Reload the page.") from None


def _signer(user: User) -> signing.Signer:
    return signing.Signer(salt=f"card {user.pk}")
