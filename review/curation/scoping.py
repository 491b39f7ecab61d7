"""Saving the scope."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction

from relations.lib.errors import UserError
from relations.models import Setting, Term
from relations.ontology.scope import SETTING, classes_named
from review.decisions.history import record
from review.models import Action, Change


@transaction.atomic
def set_scope(user: User | None, names: Iterable[str]) -> Change:
    """No names put everything in scope."""
    classes, before = classes_named(names), Setting.read(SETTING, [])
    if individual := next((term for term in classes if term.kind != Term.Kind.CLASS), None):
        raise UserError(f"“{individual}” is one thing, not a class, so nothing is under it.")
    Setting.write(SETTING, after := sorted(term.pk for term in classes))
    words = ", ".join(f"“{term}”" for term in classes) or "everything"
    return record(user, Action.SCOPE, f"Set the scope to {words}", before=before, after=after)


def undo_scope(change: Change) -> None:
    if Setting.read(SETTING, []) != change.data["after"]:
        raise UserError("The scope has been changed since. Undo that first.")
    Setting.write(SETTING, change.data["before"])
