"""People: adding them, changing their role, disabling them."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from relations.lib.errors import UserError
from review.accounts.sessions import end_sessions
from review.models import FailedLogin, Lease, SecondOpinion, Skip, Vote

RECENTLY = timedelta(days=3)


def new_password() -> str:
    """About 79 bits, from letters and digits that are hard to misread."""
    return "-".join(get_random_string(4, "abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4))


@transaction.atomic
def add_user(name: str, password: str | None, admin: bool = False) -> User:
    """With no password the person cannot log in. That is how imported votes get an author, who may join later."""
    name = User.normalize_username(name.strip())
    user = user_named(name)
    if user and (user.has_usable_password() or password is None):
        raise UserError(f"There is already a user named {user.username!r}.")
    user = user or User(username=name)
    user.is_staff = admin
    if password is None:
        user.set_unusable_password()
        user.save()
        return user
    user.username = name
    try:
        User._meta.get_field("username").clean(name, user)
    except ValidationError as error:
        raise UserError(f"{name!r} cannot be a user name. {' '.join(error.messages)}") from None
    _set_password(user, password)
    return user


def user_named(name: str) -> User | None:
    """In any letter case. SQLite's own comparison knows that only in ASCII."""
    wanted = User.normalize_username(name).casefold()
    return next((user for user in User.objects.order_by("pk") if user.username.casefold() == wanted), None)


def reset_password(name: str, password: str) -> User:
    """Also ends their sessions, revokes their tokens, and lifts any wait after failed logins."""
    user = User.objects.filter(username=name).first()
    if not user:
        raise UserError(f"There is no user named {name!r}.")
    _set_password(user, password)
    user.tokens.all().delete()
    FailedLogin.objects.filter(username=name.casefold()).delete()
    return user


def _set_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise UserError(" ".join(error.messages)) from None
    user.set_password(password)
    user.save()


@transaction.atomic
def set_access(user: User, *, active: bool, admin: bool) -> None:
    """A disabled person is logged out and loses their tokens, and their cards return to the queue. Their votes stay."""
    admins = set(people().filter(is_staff=True).select_for_update().values_list("pk", flat=True))
    if admins == {user.pk} and not (active and admin):
        raise UserError(f"{user.username} is the only admin. Make someone else an admin first.")
    User.objects.filter(pk=user.pk).update(is_active=active, is_staff=admin)
    if active != user.is_active:
        end_sessions(user)
    if not active:
        user.tokens.all().delete()
        Lease.objects.filter(annotator=user).delete()
        SecondOpinion.objects.filter(second=user, given=False).update(second=None)


def people() -> QuerySet[User]:
    """Those who can log in."""
    return User.objects.filter(is_active=True).exclude(password__startswith="!")


def reviewers() -> QuerySet[User]:
    """Those who have worked in the queue lately. Nothing waits for anyone else."""
    lately = {"annotator": OuterRef("pk"), "created__gte": timezone.now() - RECENTLY}
    voted = Vote.objects.filter(**lately).exclude(purpose__in=[*Vote.RULINGS, Vote.Purpose.IMPORT])
    return people().filter(Exists(voted) | Exists(Skip.objects.filter(**lately)))
