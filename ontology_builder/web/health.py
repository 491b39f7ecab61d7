from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ontology_builder.jobs.dispatch import why_jobs_wait
from relations.models import Setting


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """People can vote with no worker, so only the database decides the status code."""
    try:
        Setting.objects.exists()
        waiting = why_jobs_wait()
    except Error:
        return JsonResponse({"status": "down", "database": "unreachable"}, status=503)
    return JsonResponse({"status": "degraded" if waiting else "ok", "database": "ok", "jobs": waiting or "ok"})
