"""What an admin adds to the tree with no sentence behind it: a class, a parent, any other fact, or a synonym."""

from typing import NamedTuple

from django.contrib.auth.models import User

from relations.core.choice import workspace_core
from relations.lib.errors import UserError
from relations.models import Evidence, Meaning, Status, Term, Triple
from relations.models.triples import BY_A_PERSON
from relations.ontology.tree import is_under
from relations.terms import lookup
from relations.terms.describing import describe_again
from relations.terms.names import add_names
from relations.values.documents import qualifier_of
from relations.vocabulary import reads_as
from review.curation.previews import Preview
from review.curation.terms import A_KIND, reload_unmerged
from review.curation.triples import in_words
from review.decisions import votes
from review.decisions.history import record
from review.decisions.updating import exclusively, update
from review.models import Action, Change, Vote


class Addition(NamedTuple):
    subject: str
    relation: str
    object: str
    term: Term | None = None  # what its own label means here, since two terms may share one
    replaces: Triple | None = None
    kind: str = Term.Kind.CLASS  # of a subject that is new


def _found(name: str, addition: Addition) -> Term | None:
    if addition.term:
        reload_unmerged(addition.term)
    term = addition.term if addition.term and addition.term.label == name else lookup.find_term(name)
    if term and term.blocked:
        raise UserError(f"The term “{term}” is blocked.")
    return term


def _checked_ends(addition: Addition) -> tuple[Term | None, Term | None]:
    subject, object = _found(addition.subject, addition), _found(addition.object, addition)
    if len(set(lookup.terms_meant([addition.subject, addition.object]).values())) == 1 and subject == object:
        raise UserError(f"“{addition.subject}” and “{addition.object}” are one term. A fact needs two.")
    if addition.relation == "isa" and object and object.kind == Term.Kind.INDIVIDUAL:
        raise UserError(f"“{object}” is an individual, so nothing can be a kind of it. Make it a class first.")
    if addition.relation == "isa" and subject and object and is_under(object, subject, but_for=addition.replaces):
        raise UserError(f"“{object}” is already under “{subject}”, so this would make a cycle.")
    if addition.replaces and (addition.replaces.subject, addition.replaces.relation) != (subject, addition.relation):
        raise UserError(f"A move gives another parent in place of {in_words(addition.replaces)}.")
    if addition.relation == "isa" and subject and object:
        _check_against_the_core(subject, object)
    stored = Triple.objects.filter(subject=subject, relation=addition.relation, object=object).first()
    if stored and (stored == addition.replaces or (stored.status == Status.ACCEPTED and not addition.replaces)):
        raise UserError(f"{in_words(stored)} is already accepted.")
    return subject, object


def _check_against_the_core(child: Term, parent: Term) -> None:
    core = workspace_core()
    concepts = [core.by_key[term.key].label for term in (child, parent) if term.key in core.by_key]
    if clash := min(core.clashes(core.closure(concepts)), default=None):
        raise UserError(f"“{child}” would be under both “{clash[0]}” and “{clash[1]}”, which the core keeps apart.")


def preview_add_fact(addition: Addition) -> Preview:
    subject, object = _checked_ends(addition)
    effects = ["It will be accepted in your name, with no sentence behind it."]
    if not subject:
        effects.append(f"“{addition.subject}” is new, and will be {A_KIND[addition.kind]}.")
    if not object:
        effects.append(f"“{addition.object}” is new.")
    if addition.replaces:
        effects.append(f"{in_words(addition.replaces)} will be rejected.")
    names = str(subject or addition.subject), str(object or addition.object)
    return Preview(f"Add “{names[0]} {reads_as(addition.relation, names[1])} {names[1]}”?", "Add", effects)


@exclusively
def add_fact(user: User, addition: Addition) -> Change:
    subject, object = _checked_ends(addition)
    subject = subject or _new_term(addition.subject, addition.kind)
    object = object or _new_term(addition.object, Term.Kind.CLASS if addition.relation == "isa" else "")
    triple = lookup.triple_between(subject, addition.relation, object)
    names = {"subject_text": subject.label, "object_text": object.label}
    evidence = Evidence.objects.create(triple=triple, relation=addition.relation, **names, **BY_A_PERSON)
    update(Triple.objects.filter(pk=triple.pk))
    verdicts = {addition.replaces: Vote.Verdict.REJECT} if addition.replaces else {}
    verdicts[triple] = Vote.Verdict.ACCEPT
    rulings = [votes.cast(user, each, verdict, Vote.Purpose.ADJUDICATION).pk for each, verdict in verdicts.items()]
    summary = f"Added {in_words(triple)}" + (f" in place of {in_words(addition.replaces)}" if addition.replaces else "")
    about: dict = {"triple": triple, "term": subject, "other_term": object}
    return record(user, Action.ADD_FACT, summary, votes=rulings, evidence=evidence.pk, **about)


def _new_term(name: str, kind: str) -> Term:
    term = lookup.term_named(name)
    if kind and term.kind != kind:
        term.kind, term.edited = kind, [*term.edited, "kind"]
        term.save(update_fields=["kind", "edited"])
    return term


def undo_add_fact(change: Change) -> None:
    evidence = Evidence.objects.filter(pk=change.data["evidence"])
    triples = list(evidence.values_list("triple", flat=True))
    votes.retract(change.data["votes"])
    evidence.delete()
    update(Triple.objects.filter(pk__in=triples))


@exclusively
def add_synonym(user: User, term: Term, name: str) -> Change:
    reload_unmerged(term)
    if (other := lookup.find_term(name)) and other != term:
        raise UserError(f"“{name}” already means “{other}”. Merge the two if they are one thing.")
    if other:
        raise UserError(f"“{term}” already goes by that name.")
    if qualifier_of(name):
        raise UserError("A synonym is a name as pages write it, with no word in brackets.")
    before = set(Meaning.objects.filter(key=term.key).values_list("pk", flat=True))
    add_names([(term, name)])
    describe_again([term.pk])
    added = sorted(set(Meaning.objects.filter(key=term.key).values_list("pk", flat=True)) - before)
    return record(user, Action.ADD_SYNONYM, f"Gave “{term}” the synonym “{name}”", term=term, meanings=added)


def undo_add_synonym(change: Change) -> None:
    Meaning.objects.filter(pk__in=change.data["meanings"]).delete()
    describe_again([Term.objects.get(changes=change).pk])
