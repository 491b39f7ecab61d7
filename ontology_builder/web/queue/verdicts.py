"""Verdicts given after the first look: a person's change of mind, and an admin's ruling on a dispute."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import typed, valid
from ontology_builder.web.queue.forms import VerdictForm
from relations.lib.errors import UserError
from relations.models import Status, Triple
from relations.values.vocabulary import reads_as
from review.decisions import votes
from review.decisions.gate import lock
from review.decisions.wording import shown_evidence
from review.models import Skip, Vote
from review.queue import calibration

ROWS_A_PAGE = 25
SENTENCES_A_DISPUTE = 3


@require_safe
def history(request: SignedInRequest) -> HttpResponse:
    # A bulk decision would bury the rest. It is undone as a whole, among the changes.
    read = Vote.objects.filter(annotator=request.user, current=True).exclude(purpose=Vote.Purpose.BULK)
    own = read.order_by("-created", "-pk")
    if words := typed(request, "q"):
        own = own.filter(Q(subject_text__icontains=words) | Q(object_text__icontains=words))
    if request.GET.get("verdict") in Vote.Verdict.values:
        own = own.filter(verdict=request.GET["verdict"])
    page = Paginator(own.prefetch_related("triple", "evidence__page", "fixes"), ROWS_A_PAGE)
    return render(request, "review/history.html", {"page": page.get_page(request.GET.get("page"))})


@require_POST
def change_verdict(request: SignedInRequest, vote: int) -> HttpResponse:
    earlier = get_object_or_404(Vote, pk=vote, annotator=request.user)
    verdict = valid(VerdictForm(request.POST))["verdict"]
    _change(request.user, earlier, verdict)
    claim = f"{earlier.subject_text} {reads_as(earlier.relation, earlier.object_text)} {earlier.object_text}"
    messages.success(request, f"You now {verdict} “{claim}”.")
    return redirect(reverse("history", query=request.GET))


@transaction.atomic
def _change(user: User, earlier: Vote, verdict: str) -> None:
    lock([earlier.triple_id])
    current = Vote.objects.filter(triple=earlier.triple_id, annotator=user, current=True).first()
    if not current:
        raise UserError("That verdict no longer counts: the triple was sent back or ruled on since.")
    if current.purpose in Vote.RULINGS and not user.is_staff:
        raise UserError("That was a ruling, which only an admin can change.")
    if current.verdict != verdict:
        votes.cast(user, current.triple, verdict, current.purpose, independent=False)


def disputes(user: User) -> QuerySet[Triple]:
    """Without those that `user` has yet to judge in a calibration round, where they must not see others' votes."""
    judged = Vote.objects.filter(annotator=user, current=True).values("triple")
    blind = calibration.open_triples().exclude(triple__in=judged)
    return Triple.objects.filter(status=Status.DISPUTED).exclude(pk__in=blind)


@require_safe
def adjudication(request: SignedInRequest) -> HttpResponse:
    cast = Prefetch("votes", Vote.objects.filter(current=True).select_related("annotator").order_by("created"))
    passed = Prefetch("skips", Skip.objects.filter(to_admin=True).select_related("annotator"))
    waiting = disputes(request.user).select_related("subject", "object").prefetch_related(cast, passed)
    page = Paginator(waiting.order_by("-score", "pk"), ROWS_A_PAGE).get_page(request.GET.get("page"))
    sentences: dict[int | None, list] = {triple.pk: [] for triple in page}
    for evidence in shown_evidence([triple.pk for triple in page]).exclude(sentence="").select_related("page"):
        sentences[evidence.triple_id].append(evidence)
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
    ruling = valid(VerdictForm(request.POST))
    with transaction.atomic():
        lock([triple])
        disputed = get_object_or_404(Triple, pk=triple)
        if disputed.status != Status.DISPUTED:
            raise UserError(f"That triple is no longer disputed: it is {disputed.get_status_display().lower()}.")
        votes.cast(request.user, disputed, purpose=Vote.Purpose.ADJUDICATION, **ruling)
    claim = f"{disputed.subject} {reads_as(disputed.relation, disputed.object.label)} {disputed.object}"
    messages.success(request, f"{ruling['verdict'].capitalize()}ed “{claim}”.")
    return redirect(reverse("adjudication", query=request.GET))


@require_POST
def reopen(request: SignedInRequest, vote: int) -> HttpResponse:
    votes.retract([get_object_or_404(Vote, pk=vote, purpose=Vote.Purpose.ADJUDICATION).pk])
    messages.success(request, "The ruling is undone.")
    return redirect("adjudication")
