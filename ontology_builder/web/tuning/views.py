from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from classifiers.models import ModelVersion, Side, Threshold
from classifiers.scoring.correction import LEAST_VOTES
from classifiers.scoring.versions import active_model, read_by_earlier_model
from ontology_builder.services.history import undo
from ontology_builder.services.models import adopt_new_model
from ontology_builder.services.thresholds import agreement_target
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.curation.confirming import ask, confirmed
from ontology_builder.web.forms import valid
from ontology_builder.web.tuning import charts
from ontology_builder.web.tuning.forms import ShareForm, ThresholdForm
from relations.lib.counting import counted
from relations.models import Job, Status, Triple
from relations.values.vocabulary import RELATIONS
from review.audit import asking, thresholds
from review.audit.precision import auto_accepted_precision
from review.audit.reports import Report, awaited, report_of, reports
from review.audit.retraining import teaching_triples, usable_model
from review.audit.spread import STEPS, measured, spread_of
from review.audit.totals import team_pace, totals
from review.curation.previews import Preview, sample
from review.models import Action, Change
from review.queue.returns import returns

RECENT = 5
DECIDED_BY: dict[str, str] = {Side.ACCEPT: Status.AUTO_ACCEPTED, Side.REJECT: Status.AUTO_REJECTED}


@require_safe
def dashboard(request: SignedInRequest) -> HttpResponse:
    counts, pace = totals(), team_pace()
    gains = returns(pace)
    context = {
        "totals": counts,
        "gains": gains,
        "gains_chart": charts.returns(gains),
        "time_paying": pace.time_for(gains.claims),
        "precision": auto_accepted_precision(),
        "step": 1 if not counts.triples else 2 if gains.claims else 3,
        "statuses": Status.choices,
        "rows": [(lane, _cells(some)) for lane, some in counts.by_lane.items()],
        "sums": _cells(counts.by_status),
        "in_ontology": counts.by_status[Status.ACCEPTED] + counts.by_status[Status.AUTO_ACCEPTED],
        "pace": pace,
        "time_saved": pace.time_for(counts.spared),
        "time_left": pace.time_for(counts.to_review),
        "reports": reports(),
        "jobs": Job.objects.order_by("-pk")[:RECENT],
    }
    return render(request, "tuning/dashboard.html", context)


def _cells(counts: dict[str, int]) -> list[tuple[str, str, int]]:
    return [(status, label, counts[status]) for status, label in Status.choices]


@require_safe
def threshold_page(request: SignedInRequest) -> HttpResponse:
    lane, side = request.GET.get("lane", RELATIONS[0]), request.GET.get("side", Side.ACCEPT)
    if lane not in thresholds.lanes() or side not in Side.values:
        raise Http404
    report = report_of(lane, side)
    standings = reports()
    context = {
        "reports": standings,
        "report": report,
        "sides": Side.choices,
        "model": active_model(),
        "changes": thresholds.changes_of(lane).select_related("user", "undone_by")[:RECENT],
        "last_change": thresholds.last_change(lane),
        "share": round(asking.usual_share() * 100),
        "awaited": awaited(report.audit),
        "rejects": any(each.audit.side == Side.REJECT and each.score for each in standings),
        "stopped": thresholds.stopped_rejecting(),
        **_charts(report),
    }
    return render(request, "tuning/thresholds.html", context)


@require_POST
def change_threshold(request: SignedInRequest) -> HttpResponse:
    asked = valid(ThresholdForm(request.POST))
    asked["lane"] = thresholds.lane_named(asked["lane"])
    if asked["action"] == "off" and not confirmed(request):
        return ask(request, _preview_off(asked["lane"], asked["side"]), _place(request))
    messages.success(request, _change(request.user, **asked))
    return _back(request)


def _preview_off(lane: str, side: str) -> Preview:
    decided = Triple.objects.filter(lane=lane, status=DECIDED_BY[side], withdrawn="")
    warning = "It loses its certificate." if report_of(lane, side).standing == Threshold.Standing.CERTIFIED else ""
    return _preview_return(decided, f"Turn {Side(side).label} off for {lane}?", warning)


def _preview_return(decided: QuerySet[Triple], question: str, warning: str = "") -> Preview:
    size = decided.count()
    effects = [
        f"{counted(size, 'triple')} will return to the queue, costing about {team_pace().time_for(size)} of review.",
        "No person’s verdict changes, and you can take it back.",
    ]
    return Preview(question, "Turn off", effects, warning, sample(decided))


@require_POST
def stop_rejecting(request: SignedInRequest) -> HttpResponse:
    if not confirmed(request):
        rejected = Triple.objects.filter(status=Status.AUTO_REJECTED, withdrawn="")
        return ask(request, _preview_return(rejected, "Turn auto-reject off everywhere?"), _place(request))
    returned = thresholds.stop_rejecting(request.user)
    messages.success(request, f"Auto-reject is off, and no longer decides {counted(returned, 'triple')}.")
    return _back(request)


@require_POST
def resume_rejecting(request: SignedInRequest) -> HttpResponse:
    for change in thresholds.stopped_rejecting():
        undo(change, request.user)
    messages.success(request, "Auto-reject is as it was before.")
    return _back(request)


@require_POST
def revert_threshold(request: SignedInRequest, pk: int) -> HttpResponse:
    change = get_object_or_404(Change, pk=pk, action=Action.THRESHOLD)
    messages.success(request, f"{undo(change, request.user).summary}.")
    return _back(request)


@require_POST
def set_share(request: SignedInRequest) -> HttpResponse:
    percent = valid(ShareForm(request.POST))["share"]
    asking.set_usual_share(percent / 100)
    messages.success(request, f"{percent}% of cards will be audit items.")
    return _back(request)


@require_safe
def models(request: SignedInRequest) -> HttpResponse:
    context = {
        "active": active_model(),
        "models": ModelVersion.objects.defer("correction", "trained_on").order_by("-pk"),
        "votes": teaching_triples().count(),
        "read_earlier": read_by_earlier_model().count(),
        "least_votes": LEAST_VOTES,
        "jobs": Job.objects.filter(kind__in=("train", "activate")).order_by("-pk")[:RECENT],
    }
    return render(request, "tuning/models.html", context)


@require_POST
def reread(request: SignedInRequest) -> HttpResponse:
    adopt_new_model(request.user)
    return redirect(Job.start("extract", "Read the pages again with the new model", request.user))


@require_POST
def train(request: SignedInRequest) -> HttpResponse:
    return redirect(Job.start("train", "Retrain on the team's votes", request.user))


@require_POST
def use_model(request: SignedInRequest, pk: int) -> HttpResponse:
    return redirect(Job.start("activate", f"Switch to {usable_model(pk)}", request.user, model=pk))


def _charts(report: Report) -> dict[str, Any]:
    spread = spread_of(report.lane, report.audit.side)
    if not spread.everything:
        return {}
    points, pace = measured(report.audit), team_pace()
    return {
        "histogram": charts.histogram(spread, report.score),
        "curve": charts.curve(spread, points, report.audit.target, report.score),
        "points": points[::-4][::-1],
        "pace": pace,
        "preview": {
            "accepting": report.audit.side == Side.ACCEPT,
            "steps": STEPS,
            "decided": spread.decided,
            "decidable": spread.decidable,
            "coverage": [round(share, 4) for share in spread.coverage()],
            "measured": [vars(point) for point in points],
            "seconds": pace.seconds,
            "frame": charts.FRAME,
        },
    }


def _change(user: User, lane: str, side: str, action: str, score: float | None, target: float | None) -> str:
    if action in ("set", "off"):
        moved = thresholds.set_by_hand(lane, side, score if action == "set" else None, user)
        if report_of(lane, side).standing == Threshold.Standing.CERTIFIED:
            return "That is its certified value already, so nothing has changed."
        return f"Applied. {moved:,} triple{'s' * (moved != 1)} moved; no person's verdict changed."
    aim = agreement_target(lane) if action == "agree" else None if target is None else round(target / 100, 6)
    thresholds.tune(lane, side, aim, user, further=action == "further")
    report = report_of(lane, side)
    link = format_html(' <a href="{}">Review now</a>', reverse("review")) if report.votes_needed else ""
    return format_html("Tuning for {} precision. {}{}", report.target, report.outlook, link)


def _back(request: SignedInRequest) -> HttpResponse:
    return redirect(_place(request))


def _place(request: SignedInRequest) -> str:
    allowed = {"lane": thresholds.lanes(), "side": Side.values}
    place = {name: request.POST[name] for name, values in allowed.items() if request.POST.get(name) in values}
    return f"{reverse('thresholds')}?{urlencode(place)}"
