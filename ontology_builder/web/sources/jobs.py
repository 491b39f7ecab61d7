"""Watching, cancelling and retrying jobs."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.jobs import running
from relations.models import Job

PER_PAGE = 30


@require_safe
def job_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(Job.objects.order_by("-pk"), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "jobs/list.html", {"page": page, "jobs": page.object_list})


@require_safe
def job(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "jobs/job.html", {"jobs": [get_object_or_404(Job, pk=pk)]})


@require_safe
def rows(request: HttpRequest) -> HttpResponse:
    """What jobs.js polls while a job is open."""
    ids = re.findall(r"[0-9]{1,9}", request.GET.get("ids", ""))[:PER_PAGE]
    return render(request, "jobs/rows.html", {"jobs": Job.objects.filter(pk__in=ids).order_by("-pk")})


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    if not running.cancel(job := get_object_or_404(Job, pk=pk)):
        state = "is making a change that it has to finish" if job.is_open else "had already ended"
        messages.warning(request, f"It was too late to cancel: the job {state}.")
    return redirect(job)


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    running.retry(job := get_object_or_404(Job, pk=pk))
    return redirect(job)
