"""Editing and blocking one term."""

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from relations.lib.counting import counted
from relations.lib.errors import UserError
from relations.models import Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY, WITHDRAWN
from relations.terms import editing
from review.curation.previews import Preview, by_status, sample, status_words
from review.decisions import votes
from review.decisions.history import record
from review.decisions.updating import exclusively, update
from review.models import Action, Change, Vote

A_KIND: dict[str, str] = {Term.Kind.CLASS: "a class", Term.Kind.INDIVIDUAL: "an individual"}


def triples_of(term: Term) -> QuerySet[Triple]:
    return Triple.objects.filter(Q(subject=term) | Q(object=term))


def candidates_of(term: Term) -> QuerySet[Triple]:
    return triples_of(term).exclude(WITHDRAWN)


def reload_unmerged(term: Term) -> None:
    term.refresh_from_db()
    if term.merged_into:
        raise UserError(f"“{term}” has been merged into “{term.merged_into}”. Change that term, or undo the merge.")


def is_taken(label: str) -> bool:
    return Term.objects.filter(label=label, merged_into=None, blocked=False).exists()


def _differences(term: Term, values: dict[str, str]) -> dict[str, str]:
    reload_unmerged(term)
    changed = {field: value for field, value in values.items() if getattr(term, field) != value}
    if not changed:
        raise UserError("Nothing was changed.")
    if "label" in changed and is_taken(changed["label"]):
        raise UserError(
            f"Another term is called “{changed['label']}”. Merge the two if they are one thing, "
            "or add a word in brackets to tell them apart."
        )
    return changed


def preview_edit(term: Term, values: dict[str, str]) -> Preview:
    changed = _differences(term, values)
    effects, warning, conflicts = [], "", []
    if "label" in changed:
        effects.append(f"It will be called “{changed['label']}”. Its IRI, facts and votes stay as they are.")
    if "kind" in changed:
        effects.append(f"It will be {A_KIND[changed['kind']]}.")
    if "definition" in changed:
        effects.append(
            f"Its definition will be “{text}”" if (text := changed["definition"]) else "It will have no definition."
        )
    below = term.as_object.filter(relation="isa", status__in=IN_ONTOLOGY)
    if changed.get("kind") == Term.Kind.INDIVIDUAL and (size := below.count()):
        warning = f"Nothing can be a kind of an individual, so this puts {counted(size, 'accepted link')} in conflict."
        conflicts = sample(below)
    effects.append("Later builds keep what you set.")
    return Preview(f"Change “{term}”?", "Save", effects, warning, conflicts)


@exclusively
def edit(user: User, term: Term, values: dict[str, str]) -> Change:
    """`values` holds any of the label, the kind and the definition."""
    changed = _differences(term, values)
    before = {field: getattr(term, field) for field in changed}
    newly = [field for field in changed if field not in term.edited]
    summary = _edit_in_words(term, changed)
    _set(term, changed, edited=[*term.edited, *newly])
    return record(user, Action.EDIT, summary, term=term, before=before, after=changed, newly_edited=newly)


def _edit_in_words(term: Term, changed: dict[str, str]) -> str:
    deeds = {
        "label": f"renamed “{term}” to “{changed.get('label')}”",
        "kind": f"made “{term}” {A_KIND[changed.get('kind', term.kind)]}",
        "definition": f"edited the definition of “{term}”",
    }
    words = " and ".join(deed for field, deed in deeds.items() if field in changed)
    return words[0].upper() + words[1:]


def undo_edit(change: Change) -> None:
    term = Term.objects.get(changes=change)
    for field, value in change.data["after"].items():
        if getattr(term, field) != value:
            raise UserError(f"The {field} of “{term}” has been changed again since. Undo that change first.")
    _set(term, change.data["before"], edited=[each for each in term.edited if each not in change.data["newly_edited"]])


def _set(term: Term, values: dict[str, str], edited: list[str]) -> None:
    if "label" in values:
        editing.rename(term, values["label"])
    Term.objects.filter(pk=term.pk).update(**values, edited=edited)
    if values.keys() != {"definition"}:
        update(triples_of(term))


def _check_blockable(term: Term) -> None:
    reload_unmerged(term)
    if term.blocked:
        raise UserError(f"“{term}” is already blocked.")


def kept_by_people(term: Term) -> QuerySet[Triple]:
    return triples_of(term).filter(status__in=(Status.ACCEPTED, Status.DISPUTED))


def preview_block(term: Term) -> Preview:
    _check_blockable(term)
    triples = candidates_of(term)
    effects = [
        f"{status_words(by_status(triples))} will leave the ontology and the queue.",
        "So will any that later builds find.",
    ]
    kept = kept_by_people(term).count()
    warning = f"This overrules people’s verdicts on {counted(kept, 'triple')}." if kept else ""
    return Preview(f"Block “{term}”?", "Block the term", effects, warning, sample(triples))


@exclusively
def block(user: User, term: Term) -> Change:
    _check_blockable(term)
    _set_blocked(term, True)
    # People outrank the block's withdrawal, so what they accepted takes a ruling.
    rulings = votes.decide_many(user, kept_by_people(term), Vote.Verdict.REJECT)
    return record(user, Action.BLOCK, f"Blocked “{term}”", term=term, votes=rulings)


def undo_block(change: Change) -> None:
    _set_blocked(Term.objects.get(changes=change), False)
    votes.retract(change.data["votes"])


def _set_blocked(term: Term, blocked: bool) -> None:
    Term.objects.filter(pk=term.pk).update(blocked=blocked)
    update(triples_of(term))
