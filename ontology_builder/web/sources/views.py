"""The page where admins add pages. Nothing sent from it names a file on the server or a host to fetch from."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.pipeline.extracting import pending_documents
from ontology_builder.services.jobs import start_fetch, start_upload
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.sources.forms import UploadForm, WikiForm
from relations.models import Document, Job, Setting
from relations.sources.options import SourceOptions

RECENT_JOBS = 8


@require_safe
def sources(request: SignedInRequest) -> HttpResponse:
    return _page(request)


@require_POST
def add_from_wiki(request: SignedInRequest) -> HttpResponse:
    form = WikiForm(request.POST)
    if not form.is_valid():
        return _page(request, wiki_form=form)
    return redirect(start_fetch(request.user, **form.cleaned_data))


@require_POST
def upload(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, upload_form=form)
    return redirect(start_upload(request.user, **form.cleaned_data))


@require_POST
def refresh(request: SignedInRequest) -> HttpResponse:
    return redirect(Job.start("refresh", "Refresh the changed pages", request.user))


@require_POST
def extract(request: SignedInRequest) -> HttpResponse:
    return redirect(Job.start("extract", "Extract the waiting pages", request.user))


def _page(request: SignedInRequest, **refused: Any) -> HttpResponse:
    wiki = SourceOptions().wiki
    context = {
        "pages": Document.objects.count(),
        "wiki_pages": Document.objects.filter(wiki=wiki).count(),
        "left_pending": 0 if Job.objects.filter(state__in=Job.OPEN).exists() else pending_documents().count(),
        "wiki_host": urlsplit(wiki).hostname,
        "wiki_form": WikiForm(initial={"contact": Setting.read("contact", "")}),
        "upload_form": UploadForm(),
        "jobs": Job.objects.order_by("-pk")[:RECENT_JOBS],
    }
    return render(request, "jobs/sources.html", context | refused, status=400 if refused else 200)
