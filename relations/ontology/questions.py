"""Questions as people put them, word them and save them."""

from collections.abc import Iterator
from copy import copy

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from relations.core.choice import workspace_core
from relations.core.recognising import recogniser_of
from relations.lib.errors import UserError
from relations.models import Question, Term, Triple
from relations.ontology.scope import class_named
from relations.terms.search import search_terms
from relations.terms.storing import surviving
from relations.values.documents import topic_name
from relations.vocabulary import reads_as, relation_named

MOST_SAVED, MOST_SUGGESTED = 200, 3


def question_of(kind: str, relation: str, term: str, inverse: bool = False, only: str = "") -> Question:
    """From names, of which any may be empty. It is not saved."""
    if not (kind or relation):
        raise UserError("Give a class, a relation or both.")
    if term and not relation:
        raise UserError(f"Choose the relation that the answers have to “{term}”.")
    relation = relation and relation_named(relation)
    if relation == "isa" and (inverse or not term):
        raise UserError("With “is a”, give the class that the answers are under as the term.")
    question = Question(relation=relation, inverse=inverse and bool(relation), only=only)
    question.kind = _named(kind) if kind else None
    question.term = _named(term, is_served=relation in ("usedFor", "provides") and not inverse) if term else None
    return question


def _named(name: str, is_served: bool = False) -> Term:
    """A purpose's or feature's one word stands for its concept: "transactions" for "transaction processing"."""
    concepts = recogniser_of(workspace_core()).purposes_of(name) if is_served and " " not in name else ()
    if not (term := (len(concepts) == 1 and class_named(*concepts)) or class_named(name) or _in_any_case(name)):
        raise UserError(f"No term is called “{name}”.")
    if term.blocked:
        raise UserError(f"The term “{term}” is blocked, so no fact about it is in the ontology.")
    return term


def _in_any_case(name: str) -> Term | None:
    spelt = Term.objects.filter(label__iexact=name, merged_into=None).order_by("-document_count", "slug")
    return class_named(name.lower()) or spelt.first()


def likelier_meant(question: Question, terms: QuerySet[Term]) -> Iterator[Question]:
    """For one with no answer: where a term has no triple in its role, the same with a namesake that has."""
    far = "subject" if question.inverse else "object"
    for side, relation, end in ("kind", "isa", "object"), ("term", question.relation, far):
        fits = Exists(Triple.objects.filter(relation=relation, withdrawn="", **{end: OuterRef("pk")}))
        if (given := getattr(question, side)) and not Term.objects.filter(fits, pk=given.pk).exists():
            others = search_terms(topic_name(given.label)).filter(fits, pk__in=terms)
            for other in others[:MOST_SUGGESTED]:
                setattr(changed := copy(question), side, other)
                yield changed


def in_words(question: Question) -> str:
    which = f"which {question.kind}" if question.kind else "what"
    other = str(question.term or "what")
    if not question.relation:
        words = f"What is under {question.kind}?"
    elif question.inverse:
        words = f"{question.term or 'What'} {reads_as(question.relation)} {which}?"
    else:
        words = f"W{which[1:]} {reads_as(question.relation, other)} {other}?"
    return f"{words} ({question.get_only_display().lower()} only)" if question.only else words


def saved_questions() -> list[Question]:
    """Oldest first, and with the terms that theirs have been merged into."""
    questions = list(Question.objects.select_related("kind", "term").order_by("pk"))
    for question in questions:
        for side in "kind", "term":
            if (term := getattr(question, side)) and term.merged_into_id:
                setattr(question, side, Term.objects.get(pk=surviving(term.pk)))
    return questions


def saved_as(question: Question) -> Question | None:
    parts = ("kind_id", "relation", "term_id", "inverse", "only")
    return next((it for it in saved_questions() if all(getattr(it, p) == getattr(question, p) for p in parts)), None)


@transaction.atomic
def save_question(user: User | None, question: Question) -> None:
    if saved_as(question):
        return
    if Question.objects.count() >= MOST_SAVED:
        raise UserError(f"A workspace may save at most {MOST_SAVED} questions. Delete one first.")
    question.author = user
    question.save()


def deletable_by(user: User) -> QuerySet[Question]:
    return Question.objects.all() if user.is_staff else Question.objects.filter(author=user)
