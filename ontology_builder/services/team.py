"""Changes to the team, each with its line in the history. `by` is None on the command line."""

from django.contrib.auth.models import User
from django.db import transaction

from relations.lib.errors import UserError
from review.accounts import people, tokens
from review.decisions.history import record
from review.models import Action, Change

ACCESS = {
    "disable": ({"active": False}, "Disabled {}. Their votes still count"),
    "enable": ({"active": True}, "Enabled {}"),
    "promote": ({"admin": True}, "Made {} an admin"),
    "demote": ({"admin": False}, "Made {} an annotator"),
}


@transaction.atomic
def add_person(by: User | None, name: str, password: str, admin: bool) -> User:
    user = people.add_user(name, password, admin)
    record(by, Action.TEAM, f"Added {user.username} as an {'admin' if user.is_staff else 'annotator'}")
    return user


@transaction.atomic
def give_password(by: User | None, name: str, password: str) -> User:
    user = people.reset_password(name, password)
    record(by, Action.TEAM, f"Gave {user.username} a new password")
    return user


@transaction.atomic
def change_access(by: User, user: User, change: str) -> Change:
    if change not in ACCESS:
        raise UserError(f"{change!r} is not something that can be done to a person.")
    access, summary = ACCESS[change]
    people.set_access(user, **{"active": user.is_active, "admin": user.is_staff, **access})
    return record(by, Action.TEAM, summary.format(user.username))


@transaction.atomic
def give_token(by: User | None, user: User, name: str) -> str:
    secret = tokens.issue(user, name.strip())
    record(by, Action.TEAM, f"Gave {user.username} the token “{name.strip()}”")
    return secret


@transaction.atomic
def revoke_token(by: User | None, user: User, name: str) -> Change:
    if not user.tokens.filter(name=name).delete()[0]:
        raise UserError(f"{user.username} has no token named “{name}”.")
    return record(by, Action.TEAM, f"Revoked {user.username}’s token “{name}”")
