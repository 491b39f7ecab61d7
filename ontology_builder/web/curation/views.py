"""The pages for decisions on triples, exclusions, checks and the history."""

from functools import partial

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.services import history
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.browse.filters import SearchForm, TripleFilter
from ontology_builder.web.curation import checks
from ontology_builder.web.curation.confirming import ask, ask_or_do, confirmed, done, given, refusals_shown, way_back
from ontology_builder.web.curation.forms import DecideForm, ExcludeForm, SendBackForm
from ontology_builder.web.forms import valid
from ontology_builder.web.queue.forms import VerdictForm
from relations.models import Triple
from relations.ontology.checks import findings
from relations.ontology.suggestions import suggested_merges
from relations.ontology.tree import with_parents
from review.curation import excluding, identity, triples
from review.curation.previews import Preview
from review.decisions.history import in_force
from review.models import Action, Change

PAGE_SIZE = 25


@require_POST
def send_back(request: SignedInRequest, pk: int) -> HttpResponse:
    triple = get_object_or_404(Triple, pk=pk)
    back = reverse("triple", args=[pk])
    with refusals_shown(request):
        return done(request, triples.send_back(request.user, triple, **valid(SendBackForm(request.POST))), back)
    return redirect(way_back(request, back))


def rule(request: SignedInRequest, pk: int) -> HttpResponse:
    triple = get_object_or_404(Triple, pk=pk)
    back = reverse("triple", args=[pk])
    with refusals_shown(request):
        ruling = valid(VerdictForm(given(request)))
        preview = partial(triples.preview_rule, triple, ruling["verdict"])
        return ask_or_do(request, preview, partial(triples.rule, request.user, triple, **ruling), back)
    return redirect(way_back(request, back))


def decide(request: SignedInRequest) -> HttpResponse:
    form = TripleFilter(given(request), with_scores=True)
    back = reverse("triples", query={name: form.data[name] for name in form.fields if form.data.get(name)})
    with refusals_shown(request):
        valid(form)
        choice = valid(DecideForm(given(request)))
        what = form.triples(), choice["verdict"], choice["overrule"]
        words = ", ".join(form.in_words()) or "the whole list"
        if confirmed(request):
            chosen = triples.to_decide(*what)
            return done(request, triples.decide(request.user, chosen, what[1], choice["previewed"] or 0, words), back)
        preview, size = triples.preview_decide(*what, words)
        may_overrule = not choice["overrule"] and triples.to_decide(*what[:2], overrule=True).count() > size
        return ask(request, preview, back, previewed=size, may_overrule=may_overrule)
    return redirect(back)


def exclude(request: SignedInRequest) -> HttpResponse:
    form = ExcludeForm(given(request) or None, label_suffix="")
    if form.is_valid():
        with refusals_shown(request):
            preview = partial(excluding.preview_exclude, **form.cleaned_data)
            act = partial(excluding.exclude, request.user, **form.cleaned_data)
            return ask_or_do(request, preview, act, reverse("exclude"))
    events = history.listed(in_force(Action.EXCLUDE, Action.BLOCK))
    page = Paginator(events, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "curation/exclude.html", {"form": form, "page": page})


@require_safe
def changes(request: SignedInRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    events = history.listed(Change.objects.filter(summary__icontains=form.text()))
    page = Paginator(events, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "curation/changes.html", {"form": form, "page": page})


def undo(request: SignedInRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=pk)
    back = reverse("changes")
    with refusals_shown(request):
        history.check_undoable(change)
        made = f"Made by {change.user or 'a command'} on {change.created.day} {change.created:%b %Y, %H:%M} UTC."
        preview = Preview("Undo this change?", "Undo", [f"{change.summary}.", made])
        return ask_or_do(request, lambda: preview, partial(history.undo, change, request.user), back)
    return redirect(way_back(request, back))


@require_safe
def problems(request: SignedInRequest) -> HttpResponse:
    found = findings()
    shown = [each for each in found if request.GET.get("check", each.check) == each.check]
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"tallies": checks.tallies(found), "page": page, "cases": checks.cases(list(page))}
    return render(request, "curation/checks.html", context)


@require_safe
def suggestions(request: SignedInRequest) -> HttpResponse:
    apart = identity.kept_apart()
    fresh = [each for each in suggested_merges(PAGE_SIZE + len(apart)) if {each.loser.pk, each.winner.pk} not in apart]
    parents = dict(with_parents({term for each in fresh[:PAGE_SIZE] for term in (each.loser, each.winner)}))
    shown = [(each, [(term, parents[term]) for term in (each.loser, each.winner)]) for each in fresh[:PAGE_SIZE]]
    return render(request, "curation/suggestions.html", {"suggestions": shown})
