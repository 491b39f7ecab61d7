"""The page on which anyone builds a question, and sees what each answer rests on."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.browse.facts import with_evidence
from ontology_builder.web.browse.filters import text_field
from ontology_builder.web.forms import valid
from relations.lib.errors import UserError
from relations.lib.snapshot import consistent_read
from relations.models import Question, Term
from relations.ontology import questions
from relations.ontology.answering import Answers, Grounds, answers_to, paths_up
from relations.vocabulary import wordings
from review.queue.blindness import Viewer

PAGE_SIZE, FACTS_SHOWN = 30, 6
MOST_TO_REVIEW = 200  # at a click: their ids travel in the address
INVERSE = "~"


def _relation_choices() -> list:
    words = wordings()
    inverse = [(INVERSE + name, f"the term {each}") for name, each in words.items() if name != "isa"]
    return [("", "Any"), *words.items(), ("The other way round", inverse)]


class QuestionForm(forms.Form):
    kind = text_field("Which")
    relation = forms.ChoiceField(label="That", choices=_relation_choices, required=False)
    term = text_field("Term")
    only = forms.ChoiceField(label="Show", choices=Question.Only, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        for name, example in ("kind", "database management systems"), ("term", "replication"):
            self.fields[name].widget.attrs |= {"placeholder": example, "list": "names", "autocomplete": "off"}

    def question(self, viewer: Viewer) -> Question:
        asked = valid(self)
        relation = asked["relation"].removeprefix(INVERSE)
        found = questions.question_of(
            asked["kind"], relation, asked["term"], relation != asked["relation"], asked["only"]
        )
        for name in "kind", "term":
            if (term := getattr(found, name)) and not viewer.terms(Term.objects.filter(pk=term.pk)).exists():
                raise UserError(f"No term is called “{asked[name]}”.")
        return found


def _fields_of(question: Question) -> dict[str, str]:
    relation = INVERSE * question.inverse + question.relation
    return {
        "kind": str(question.kind or ""),
        "relation": relation,
        "term": str(question.term or ""),
        "only": question.only,
    }


@require_safe
def ask(request: SignedInRequest) -> HttpResponse:
    viewer, saved = Viewer(request.user), questions.saved_questions()
    # By its id, since a label may belong to two terms.
    question = next((each for each in saved if str(each.pk) == request.GET.get("saved")), None)
    form = QuestionForm(_fields_of(question) if question else request.GET)
    context = {
        "form": form,
        "saved": [(each, questions.in_words(each)) for each in saved],
        "deletable": set(questions.deletable_by(request.user)),
    }
    try:
        if question or "kind" in request.GET or "relation" in request.GET:
            with consistent_read():
                context |= _answered(question or form.question(viewer), viewer, request.GET.get("page"))
    except UserError as error:
        context["error"] = str(error)
    return render(request, "browse/ask.html", context, status=400 if "error" in context else 200)


def _answered(question: Question, viewer: Viewer, number: str | None) -> dict[str, Any]:
    grounds = Grounds.seen(viewer.veiled, viewer.waiting)
    answers = answers_to(question, grounds)
    page = Paginator(answers.sure + answers.waiting, PAGE_SIZE).get_page(number)
    to_review = list(islice(dict.fromkeys(answers.to_review()), MOST_TO_REVIEW + 1))
    others = () if answers.sure else questions.likelier_meant(question, viewer.terms(Term.objects.all()))
    return {
        "others": [(questions.in_words(each), reverse("ask", query=_fields_of(each))) for each in others],
        "question": question,
        "words": questions.in_words(question),
        "is_saved": bool(questions.saved_as(question)),
        "answers": answers,
        "page": page,
        "rows": _rows(question, answers, list(page), grounds, viewer),
        "to_review": sorted(to_review[:MOST_TO_REVIEW]),
        "has_more_to_review": len(to_review) > MOST_TO_REVIEW,
    }


def _rows(question: Question, answers: Answers, shown: Sequence[int], grounds: Grounds, viewer: Viewer) -> list[dict]:
    paths = paths_up(shown, question.kind.pk, grounds, answers.waiting_links) if question.kind else {}
    facts = {
        term: [triple for steps in (answers.facts, answers.waiting_facts) for triple, _ in sorted(steps.get(term, ()))]
        for term in shown
    }
    ids = {pk for term in shown for pk in (*paths.get(term, ()), *facts[term][:FACTS_SHOWN])}
    rows, terms = {row["triple"].pk: row for row in with_evidence(viewer, list(ids))}, Term.objects.in_bulk(shown)
    waiting = set(answers.waiting)
    return [
        {
            "term": terms[term],
            "waits": term in waiting,
            "path": [rows[pk] for pk in paths.get(term, ())],
            "facts": [rows[pk] for pk in facts[term][:FACTS_SHOWN]],
            "more": len(facts[term][FACTS_SHOWN:]),
        }
        for term in shown
    ]


@require_POST
def save(request: SignedInRequest) -> HttpResponse:
    question = QuestionForm(request.POST).question(Viewer(request.user))
    questions.save_question(request.user, question)
    messages.success(request, "Saved. Each release lists how its answers have changed.")
    return redirect(reverse("ask", query=_fields_of(question)))


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(questions.deletable_by(request.user), pk=pk).delete()
    messages.success(request, "Deleted the question.")
    return redirect("ask")
