"""The admin's pages for one term."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.browse.filters import SearchForm
from ontology_builder.web.curation.confirming import ask, ask_or_do, confirmed, done, given, refusals_shown
from ontology_builder.web.curation.forms import EditForm, FactForm, MergeForm, SplitForm, SynonymForm
from ontology_builder.web.forms import valid
from relations.models import Term
from relations.ontology.tree import with_parents
from relations.terms.search import search_terms
from review.curation import additions, identity, mentions, scoping, terms

MOST_MATCHES = 20


def _page_of(term: Term) -> str:
    return reverse("term", args=[term.pk])


LONGEST_ADDRESS = 4000


def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    form = EditForm(term, given(request))
    if form.is_valid():
        with refusals_shown(request):
            preview = partial(terms.preview_edit, term, form.changes())
            return ask_or_do(request, preview, partial(terms.edit, request.user, term, form.changes()), _page_of(term))
    return render(request, "curation/edit.html", {"term": term, "form": form, "next": given(request).get("next")})


def add_fact(request: SignedInRequest) -> HttpResponse:
    """A link fills in part of the form: for a new class, another parent, or a move."""
    form, asked = FactForm(request.POST or None, initial=request.GET.dict(), label_suffix=""), FactForm(given(request))
    asked.full_clean()
    term, moved = (asked.cleaned_data.get(name) for name in ("term", "replaces"))
    back = _page_of(term) if term else reverse("terms")
    if form.is_valid():
        with refusals_shown(request):
            addition = additions.Addition(**form.cleaned_data)
            if not confirmed(request):
                return ask(request, additions.preview_add_fact(addition), back)
            change = additions.add_fact(request.user, addition)
            return done(request, change, reverse("term", args=[change.term_id]))
    if moved:
        form.ask_only_for_a_parent()
    heading = f"Move “{moved.subject}” from “{moved.object}”" if moved else "Add a class or a fact"
    return render(request, "curation/add.html", {"form": form, "heading": heading, "button": "Preview", "back": back})


def add_synonym(request: SignedInRequest, pk: int) -> HttpResponse:
    term, form = get_object_or_404(Term, pk=pk), SynonymForm(request.POST or None, label_suffix="")
    if form.is_valid():
        with refusals_shown(request):
            return done(request, additions.add_synonym(request.user, term, form.cleaned_data["name"]), _page_of(term))
    context = {"form": form, "heading": f"A synonym for “{term}”", "button": "Add", "back": _page_of(term)}
    return render(request, "curation/add.html", context)


def block(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    with refusals_shown(request):
        preview = partial(terms.preview_block, term)
        return ask_or_do(request, preview, partial(terms.block, request.user, term), _page_of(term))
    return redirect(_page_of(term))


def merge(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    if "into" in given(request):
        with refusals_shown(request):
            winner = valid(MergeForm(given(request)))["into"]
            preview, act = (
                partial(identity.preview_merge, term, winner),
                partial(identity.merge, request.user, term, winner),
            )
            return ask_or_do(request, preview, act, _page_of(winner), pair=with_parents([term, winner]))
    form = SearchForm({"q": request.GET.get("q", term.label)})
    matches = search_terms(form.text()).filter(blocked=False).exclude(pk=pk)[:MOST_MATCHES] if form.text() else []
    return render(request, "curation/merge.html", {"term": term, "form": form, "found": with_parents(matches)})


@require_POST
def keep_apart(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    with refusals_shown(request):
        change = identity.keep_apart(request.user, term, valid(MergeForm(request.POST))["into"])
        return done(request, change, reverse("suggestions"))
    return redirect("suggestions")


def split(request: SignedInRequest, pk: int) -> HttpResponse:
    term = get_object_or_404(Term, pk=pk)
    form = SplitForm(request.POST or None, label_suffix="")
    wordings, places = request.POST.getlist("wording"), request.POST.getlist("place")
    if form.is_valid():
        with refusals_shown(request):
            what = term, mentions.chosen(term, wordings, places), form.cleaned_data["label"]
            preview, act = partial(identity.preview_split, *what), partial(identity.split, request.user, *what)
            return ask_or_do(request, preview, act, _page_of(term))
    search = SearchForm(request.GET)
    context = {"term": term, "form": form, "containing": search.text(), "wordings": wordings, "places": places}
    return render(request, "curation/split.html", {**context, "choices": mentions.choices(term, search.text())})


@require_POST
def set_scope(request: SignedInRequest) -> HttpResponse:
    with refusals_shown(request):
        names = filter(None, map(str.strip, request.POST.get("classes", "").splitlines()))
        return done(request, scoping.set_scope(request.user, names), reverse("terms"))
    typed = {"classes": request.POST.get("classes", "")[:LONGEST_ADDRESS]}
    return redirect(reverse("terms", query=typed, fragment="scope"))
