"""Choosing the core ontology."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from classifiers.scoring.versions import renew_starter_thresholds
from ontology_builder.services.settling import settle
from relations.core.choice import choose_core, stored_choice, workspace_core
from relations.lib.bulk import among
from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.lib.files import MEGABYTE, read_text
from relations.lib.locks import terms_lock
from relations.models import Document, Term
from relations.terms.names import reread_mentions
from review.decisions.history import record
from review.models import Action, Change

LARGEST_FILE = 8 * MEGABYTE


def use_core(user: User | None, shipped: bool, file: Path | None = None) -> Change:
    """With no file and not `shipped`, the workspace has no core. Every term is placed again, and verdicts stay."""
    own = read_text(file, LARGEST_FILE) if file else ""
    with terms_lock():
        with transaction.atomic():
            before = workspace_core()
            try:
                choose_core(shipped, own)
            except UserError as error:
                raise UserError(f"{file}: {error}") from None
            keys = {*before.by_name, *workspace_core().by_name}
            among(Term.objects.all(), "key", keys).update(outdated=True)
            reread_mentions(keys)
            Document.objects.filter(pending=False).update(unlearnt=True)
            Term.objects.update(unplaced=True)
            renew_starter_thresholds()
            change = record(user, Action.CORE, f"Chose {core_in_words()}")
        settle()
    return change


def core_in_words() -> str:
    shipped, own = stored_choice()
    if not (shipped or own):
        return "no core ontology"
    kind = "your own core ontology" if not shipped else f"the shipped core ontology{' with your additions' * bool(own)}"
    return f"{kind}, of {counted(len(workspace_core().concepts), 'concept')}"
