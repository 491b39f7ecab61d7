"""Personal tokens. A secret has 256 random bits, so a quick digest protects it as well as a slow one would."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from relations.lib.errors import UserError
from review.models import Token

LONGEST_NAME, MOST_A_PERSON = 100, 50


@transaction.atomic
def issue(user: User, name: str) -> str:
    """Returns the secret, which nothing can show again."""
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UserError(f"A token needs a name of up to {LONGEST_NAME} printable characters, to say what it is for.")
    if not user.is_active or not user.has_usable_password():
        raise UserError(f"{user.username} cannot log in, and so cannot have a token.")
    if user.tokens.count() >= MOST_A_PERSON:
        raise UserError(f"A person may have at most {MOST_A_PERSON} tokens. Revoke one first.")
    secret = f"ob_{secrets.token_urlsafe(32)}"
    if not Token.objects.get_or_create({"digest": _digest(secret)}, user=user, name=name)[1]:
        raise UserError(f"{user.username} already has a token named “{name}”.")
    return secret


def owner_of(secret: str) -> User | None:
    token = Token.objects.filter(digest=_digest(secret), user__is_active=True).select_related("user").first()
    if token and token.used != (today := timezone.localdate()):  # by the day, so that reading seldom has to write
        Token.objects.filter(pk=token.pk).update(used=today)
    return token.user if token else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
