"""Verdicts given after the first look: a person's change of mind, and an admin's ruling on a dispute."""

from collections.abc import Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.services.history import undo_ruling
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import typed, valid
from ontology_builder.web.queue.forms import VerdictForm
from relations.models import Status, Triple
from relations.terms.ranking import Shown, best_first
from relations.vocabulary import reads_as
from review.curation import triples
from review.models import Skip, Vote
from review.queue.actions import judge_after_all
from review.queue.blindness import disputes, note_look

ROWS_A_PAGE = 25
SENTENCES_A_DISPUTE = 3
LATEST_SKIPS = 5


@require_safe
def history(request: SignedInRequest) -> HttpResponse:
    # A bulk decision would bury the rest. It is undone as a whole, among the changes.
    read = Vote.objects.filter(annotator=request.user, current=True).exclude(purpose=Vote.Purpose.BULK)
    own = read.order_by("-created", "-pk")
    skips = Skip.objects.filter(annotator=request.user, triple__withdrawn="").order_by("-created", "-pk")
    if words := typed(request, "q"):
        own = own.filter(Q(subject_text__icontains=words) | Q(object_text__icontains=words))
        skips = skips.filter(Q(triple__subject__label__icontains=words) | Q(triple__object__label__icontains=words))
    note_look(request.user)
    if request.GET.get("verdict") == "none":
        page = Paginator(skips, ROWS_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "review/history.html", {"page": page, "left": _with_sentences(page)})
    if request.GET.get("verdict") in Vote.Verdict.values:
        own = own.filter(verdict=request.GET["verdict"])
    votes = Paginator(own.prefetch_related("triple", "evidence__document", "fixes"), ROWS_A_PAGE)
    shown = votes.get_page(request.GET.get("page"))
    latest = skips[:LATEST_SKIPS] if shown.number == 1 and not request.GET.get("verdict") else []
    context = {"page": shown, "votes": shown, "left": _with_sentences(latest), "skips": skips.count()}
    return render(request, "review/history.html", context)


def _with_sentences(skips: Iterable[Skip]) -> list[tuple[Skip, list[Shown]]]:
    evidence = best_first([skip.triple_id for skip in skips])
    return [(skip, [row for row in evidence[skip.triple_id] if row.sentence][:1]) for skip in skips]


@require_POST
def judge_skipped(request: SignedInRequest, skip: int) -> HttpResponse:
    left = get_object_or_404(Skip, pk=skip, annotator=request.user)
    verdict = valid(VerdictForm(request.POST))["verdict"]
    judge_after_all(request.user, left, verdict)
    messages.success(request, f"You now {verdict} {triples.in_words(left.triple)}.")
    return redirect(reverse("history", query=request.GET))


@require_POST
def change_verdict(request: SignedInRequest, vote: int) -> HttpResponse:
    earlier = get_object_or_404(Vote, pk=vote, annotator=request.user)
    verdict = valid(VerdictForm(request.POST))["verdict"]
    triples.change_verdict(request.user, earlier, verdict)
    claim = f"{earlier.subject_text} {reads_as(earlier.relation, earlier.object_text)} {earlier.object_text}"
    messages.success(request, f"You now {verdict} “{claim}”.")
    return redirect(reverse("history", query=request.GET))


@require_safe
def adjudication(request: SignedInRequest) -> HttpResponse:
    note_look(request.user)
    current = Vote.objects.filter(current=True).select_related("annotator").prefetch_related("fixes")
    cast = Prefetch("votes", current.order_by("created"))
    passed = Prefetch("skips", Skip.objects.filter(to_admin=True).select_related("annotator"))
    waiting = disputes(request.user).select_related("subject", "object").prefetch_related(cast, passed)
    page = Paginator(waiting.order_by("-score", "pk"), ROWS_A_PAGE).get_page(request.GET.get("page"))
    evidence = best_first([triple.pk for triple in page])
    sentences = {triple.pk: [row for row in evidence[triple.pk] if row.sentence] for triple in page}
    rulings = Vote.objects.filter(purpose=Vote.Purpose.ADJUDICATION, current=True).select_related("annotator")
    context = {
        "page": page,
        "disputes": [(triple, sentences[triple.pk][:SENTENCES_A_DISPUTE]) for triple in page],
        "in_round": Triple.objects.filter(status=Status.DISPUTED).count() - page.paginator.count,
        "rulings": rulings.order_by("-pk")[:10],
    }
    return render(request, "review/adjudication.html", context)


@require_POST
def rule(request: SignedInRequest, triple: int) -> HttpResponse:
    change = triples.adjudicate(request.user, get_object_or_404(Triple, pk=triple), **valid(VerdictForm(request.POST)))
    messages.success(request, f"{change.summary}.")
    return redirect(reverse("adjudication", query=request.GET))


@require_POST
def reopen(request: SignedInRequest, vote: int) -> HttpResponse:
    undo_ruling(get_object_or_404(Vote, pk=vote, purpose=Vote.Purpose.ADJUDICATION), request.user)
    messages.success(request, "The ruling is undone.")
    return redirect("adjudication")
