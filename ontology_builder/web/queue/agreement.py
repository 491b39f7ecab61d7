from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ontology_builder.web.access import SignedInRequest
from review.queue import overlap
from review.queue.agreement import report
from review.queue.preferences import Preferences


@require_safe
def agreement(request: SignedInRequest) -> HttpResponse:
    items = report.shared_items()
    context = {
        "overall": report.summarise(items),
        "pairs": report.pairs(items),
        "by_relation": report.by_relation(items),
        "over_time": report.over_time(items),
        "annotators": report.annotators(items),
        "awaited": overlap.awaited().count(),
        "share": Preferences.read().overlap,
    }
    return render(request, "review/agreement.html", context)
