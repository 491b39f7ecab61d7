"""An admin's controls over the queue: its order, the overlap, calibration rounds and the guideline."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import valid
from ontology_builder.web.queue.forms import GuidelineForm, PreferencesForm, RoundForm
from review.accounts.people import people
from review.models import CalibrationRound, Vote
from review.queue import calibration, guideline, overlap
from review.queue.agreement.report import shared_items, summarise
from review.queue.preferences import Preferences

ROUNDS_SHOWN = 10


@require_safe
def queue(request: SignedInRequest) -> HttpResponse:
    preferences = Preferences.read()
    initial = {"order": preferences.order, "overlap": f"{preferences.overlap * 100:g}"}
    initial["cards"] = "" if preferences.grouped else "single"
    rounds = CalibrationRound.objects.annotate(size=Count("triples")).order_by("-pk")[:ROUNDS_SHOWN]
    counts = calibration.dealt_with()
    context = {
        "preferences": PreferencesForm(initial=initial, label_suffix=""),
        "awaited": overlap.awaited().count(),
        "round_form": RoundForm(label_suffix=""),
        "open_round": next((each for each in rounds if each.open), None),
        "judged": [(person, counts.get(person.pk, 0)) for person in people().order_by("username")],
        "rounds": [(each, summarise(shared_items(Vote.objects.filter(triple__rounds=each)))) for each in rounds],
        "guideline": GuidelineForm(initial=guideline.guideline()),
    }
    return render(request, "review/queue.html", context)


@require_POST
def set_preferences(request: SignedInRequest) -> HttpResponse:
    chosen = valid(PreferencesForm(request.POST))
    Preferences(chosen["order"], chosen["overlap"] / 100, not chosen["cards"]).write()
    return _back(request, "Saved. It applies to cards dealt from now on.")


@require_POST
def start_round(request: SignedInRequest) -> HttpResponse:
    size = calibration.start_round(valid(RoundForm(request.POST))["size"]).triples.count()
    return _back(request, f"Started a calibration round. Everyone is dealt its {size} triples first.")


@require_POST
def close_round(request: SignedInRequest) -> HttpResponse:
    calibration.close_round()
    return _back(request, "Closed the calibration round. Its disagreements are on the adjudication page.")


@require_POST
def edit_guideline(request: SignedInRequest) -> HttpResponse:
    sections = valid(GuidelineForm(request.POST))
    guideline.rewrite(request.user, {name: text.replace("\r\n", "\n") for name, text in sections.items()})
    return _back(request, "Saved the guideline.")


def _back(request: SignedInRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("queue")
