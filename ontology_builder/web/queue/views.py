"""The review page, and the requests that its script makes."""

from contextlib import nullcontext
from dataclasses import asdict
from threading import Lock
from uuid import uuid4

from django.contrib import messages
from django.db import connection
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import typed, valid
from ontology_builder.web.queue import forms
from ontology_builder.web.queue.cards import cards
from relations.lib.errors import UserError
from relations.models import DocumentCategory, Term, Triple
from relations.ontology.scope import saved_scope, scope_classes
from relations.terms.lookup import find_term
from relations.vocabulary import wordings
from review.models import Vote
from review.queue import actions, dealing
from review.queue.blindness import Viewer
from review.queue.filters import Filter, category_named
from review.queue.guideline import guideline
from review.queue.progress import progress

SUGGESTIONS = 15
# SQLite's writers wait by sleeping and trying again, so an unlucky one can lose for seconds. Here they queue instead.
_turn = Lock()


@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    needs_pages = request.user.is_staff and not Triple.objects.exists()
    return redirect("/manage/sources/" if needs_pages else "review")


@require_safe
@never_cache
def review(request: SignedInRequest) -> HttpResponse:
    filter, term_name = _chosen_filter(request)
    hand = dealing.Hand(request.user, uuid4(), filter)
    dealt = cards(request.user, dealing.deal(hand)[1])
    state = {
        "hand": hand.id,
        "size": dealing.HAND_SIZE,
        "leaseSeconds": dealing.LEASE.total_seconds(),
        "query": _as_query(filter),
        "cards": dealt,
        "progress": asdict(progress(request.user, filter)),
    }
    context = {
        "state": state,
        "filter": filter,
        "is_unknown": filter.term == 0 or bool(filter.category and not category_named(filter.category)),
        "scope": scope_classes(),
        "term_name": term_name,
        "relations": wordings(),
        "reasons": Vote.Reason.choices,
        "guideline": guideline(),
        "has_triples": Triple.objects.exists(),
        "longest": {"term": forms.LONGEST_TERM, "comment": forms.LONGEST_COMMENT},
    }
    return render(request, "review/review.html", context)


def _chosen_filter(request: SignedInRequest) -> tuple[Filter, str]:
    """The filter in the address, and its term's name. A name that is unknown matches nothing."""
    relation, category, name = (typed(request, each) for each in ("relation", "category", "term"))
    if category and not (found_category := category_named(category)):
        messages.warning(request, f"There is no category named “{category}”.")
    elif category:
        category = found_category
    term = None
    if name:
        found = Term.objects.filter(label=name, merged_into=None).first() or find_term(name)
        term = found.pk if found and _visible_terms(request).filter(pk=found.pk).exists() else 0
        if not term:
            messages.warning(request, f"No term is named “{name}”.")
    chosen = valid(forms.ChosenForm(request.GET))["triples"]
    return _filter(relation if relation in wordings() else "", category, term, chosen), name


def _visible_terms(request: SignedInRequest) -> QuerySet[Term]:
    return Viewer(request.user, is_reviewing=True).terms(Term.objects.all())


def _filter(relation: str, category: str, term: int | None, chosen: list[int]) -> Filter:
    return Filter(relation, category, term, () if term or chosen else saved_scope(), tuple(chosen))


def _as_query(filter: Filter) -> str:
    parts = {name: getattr(filter, name) for name in ("relation", "category", "term")}
    parts["triples"] = ",".join(map(str, filter.chosen))
    return urlencode({name: value for name, value in parts.items() if value not in ("", None)})


def _hand_from(request: SignedInRequest) -> tuple[dealing.Hand, list[int], int | None]:
    fields = valid(forms.StepForm(request.GET))
    filter = _filter(fields["relation"], fields["category"], fields["term"], fields["triples"])
    return dealing.Hand(request.user, fields["hand"], filter), fields["holding"], fields["want"]


@require_POST
def step(request: SignedInRequest) -> HttpResponse:
    """The body holds an action, if any. The address says which hand to fill."""
    if request.POST.get("user") != str(request.user.pk):
        # Not a 400, which would make the page give the action up: its owner may log in again.
        return JsonResponse({"error": "Someone else has logged in in this browser."}, status=403)
    with _turn if connection.vendor == "sqlite" else nullcontext():
        return _step(request)


def _step(request: SignedInRequest) -> HttpResponse:
    try:
        hand, holding, want = _hand_from(request)
        notice = actions.perform(hand, forms.action_from(request.POST)) if "kind" in request.POST else ""
    except UserError as error:
        return JsonResponse({"error": str(error)}, status=400)
    if want is None:
        return JsonResponse({})
    kept, new = dealing.deal(hand, holding, want)
    return JsonResponse({"kept": kept, "cards": cards(request.user, new), "notice": notice})


@require_POST
def release(request: SignedInRequest) -> HttpResponse:
    hand, holding, _ = _hand_from(request)
    dealing.release(hand, holding)
    return HttpResponse(status=204)


@require_safe
@never_cache
def current_progress(request: SignedInRequest) -> HttpResponse:
    return JsonResponse(asdict(progress(request.user, _hand_from(request)[0].filter)))


@require_POST
def unskip(request: SignedInRequest) -> HttpResponse:
    actions.forget_skips(request.user)
    return HttpResponse(status=204)


@require_safe
def suggestions(request: SignedInRequest) -> HttpResponse:
    """Names for the filter's two text fields."""
    names: QuerySet
    if category := typed(request, "category"):
        names = (
            DocumentCategory.objects.filter(name__icontains=category).values_list("name", flat=True).order_by("name")
        )
    else:
        terms = _visible_terms(request).filter(label__istartswith=typed(request, "term"), merged_into=None)
        names = terms.values_list("label", flat=True).order_by("label")
    return JsonResponse({"names": list(names.distinct()[:SUGGESTIONS])})
