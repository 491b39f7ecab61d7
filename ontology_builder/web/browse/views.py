"""The pages on which anyone on the team reads the ontology."""

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from classifiers.scoring.belief.believing import reasons_for
from classifiers.scoring.reasons import main_beliefs, main_reasons
from classifiers.scoring.versions import active_model
from ontology_builder.services.history import listed
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.browse import facts
from ontology_builder.web.browse.filters import SearchForm, TripleFilter
from relations.models import Denial, Evidence, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.ontology import tree
from relations.ontology.deciders import Deciders
from relations.ontology.scope import saved_scope, scope_classes
from relations.rdf.metadata import term_iri
from relations.terms.outside import outside_links
from relations.terms.rivals import accepted_rivals
from relations.terms.search import search_terms
from relations.values.vocabulary import READ_LANES
from review.curation.triples import may_send_back
from review.decisions.history import in_force
from review.models import Action
from review.queue.blindness import Viewer

PAGE_SIZE = 50


@require_safe
def terms(request: SignedInRequest) -> HttpResponse:
    form, viewer = SearchForm(request.GET), Viewer(request.user)
    if not (text := form.text()):
        scope = list(scope_classes())
        branch = tree.roots(_start(request), viewer.veiled, _shown_scope(request))
        context = {"form": form, "branch": branch, "scope": scope, "scope_names": "\n".join(map(str, scope))}
        return render(request, "browse/tree.html", context)
    page = Paginator(viewer.terms(search_terms(text)), PAGE_SIZE).get_page(request.GET.get("page"))
    found = tree.with_parents(page, viewer.veiled)
    return render(request, "browse/search.html", {"form": form, "text": text, "page": page, "found": found})


@require_safe
def branch(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    """Some of a term's children, or of the roots, as list items for the tree."""
    parent = None if pk is None else get_object_or_404(Term, pk=pk)
    start, veiled = _start(request), Viewer(request.user).veiled
    some = tree.children(parent, start, veiled) if parent else tree.roots(start, veiled, _shown_scope(request))
    return render(request, "browse/branch.html", {"branch": some, "parent": parent})


def _shown_scope(request: SignedInRequest) -> tuple[int, ...]:
    return () if "whole" in request.GET else saved_scope()


def _start(request: SignedInRequest) -> int:
    start = request.GET.get("start", "")
    return int(start) if start.isdecimal() and len(start) < 9 else 0


@require_safe
def term(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer = Viewer(request.user)
    term = get_object_or_404(viewer.terms(Term.objects.all()), pk=pk)
    groups = facts.fact_groups(term, viewer)
    context = {
        "term": term,
        "iri": term_iri(term),
        "matches": outside_links(term.url, term.document.wikidata if term.document else ""),
        "ancestors": tree.ancestors(term, viewer.veiled),
        "groups": groups,
        "pictures": facts.pictures_of(term, groups),
        "waiting": facts.waiting(term, viewer),
        "events": facts.history_of(term, viewer),
        "blocking": in_force(Action.BLOCK).filter(term=term).defer("data").first(),
    }
    return render(request, "browse/term.html", context)


@require_safe
def triples(request: SignedInRequest) -> HttpResponse:
    viewer = Viewer(request.user)
    form = TripleFilter(request.GET, with_scores=viewer.is_admin)
    ids = form.triples(viewer.disguises).exclude(pk__in=viewer.hidden).values_list("pk", flat=True)
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "rows": viewer.rows(facts.in_order(_ids_on(page, ids)))}
    return render(request, "browse/triples.html", context)


def _ids_on(page: Page, ids: QuerySet) -> list[int]:
    """A sort takes longer the more rows it skips, so the later half of a list is read from its end."""
    after = page.paginator.count - page.end_index()
    if page.start_index() <= after or page.number == 1:
        return list(page)
    return list(ids.reverse()[after : page.paginator.count - page.start_index() + 1])[::-1]


@require_safe
def triple(request: SignedInRequest, pk: int) -> HttpResponse:
    viewer = Viewer(request.user)
    triple = get_object_or_404(facts.with_terms(Triple.objects.exclude(pk__in=viewer.hidden)), pk=pk)
    ranked = [row.pk for row in viewer.evidence([pk])[pk]]
    page = Paginator(ranked, PAGE_SIZE).get_page(request.GET.get("page"))
    evidence = Evidence.objects.select_related("document").in_bulk([*ranked[:1], *page])
    context = viewer.row(triple)
    context |= {
        "page": page,
        "rivals": viewer.rows(facts.in_order(accepted_rivals(pk))) if context["status"] == Status.MOOT else [],
        "statements": [evidence[each] for each in page],
        "excluded": triple.evidence.filter(document__excluded=True).count(),
        "in_ontology": context["status"] in IN_ONTOLOGY,
        "may_send_back": may_send_back(request.user, context["status"]),
    }
    if context["open"]:
        best = evidence[ranked[0]] if ranked and evidence[ranked[0]].lane else None
        context |= {
            "best": best,
            "deniers": sorted(set(Denial.objects.filter(evidence__triple=triple).values_list("system", flat=True))),
            "decided_by": Deciders().of(triple),
            "reasons": main_reasons(best.reasons, best.pattern) if best else [],
            "beliefs": main_beliefs(reasons_for(triple)) if best and best.lane in READ_LANES else [],
            "threshold": active_model().thresholds.filter(lane=triple.lane).first(),
            "votes": triple.votes.select_related("annotator").order_by("-created"),
            "events": listed(triple.changes.all())[: facts.MOST_EVENTS],
        }
    return render(request, "browse/triple.html", context)
