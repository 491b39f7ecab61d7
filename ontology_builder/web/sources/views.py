"""The page where admins add pages. Nothing sent from it names a file on the server or a host to fetch from."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.pipeline import uploads
from ontology_builder.pipeline.extracting import pending_pages
from ontology_builder.web.sources.forms import UploadForm, WikiForm
from relations.models import Job, Page, Setting
from relations.sources import SourceOptions

RECENT_JOBS = 8


@require_safe
def sources(request: HttpRequest) -> HttpResponse:
    return _page(request)


@require_POST
def add_from_wiki(request: HttpRequest) -> HttpResponse:
    form = WikiForm(request.POST)
    if not form.is_valid():
        return _page(request, wiki_form=form)
    asked = form.cleaned_data
    if asked.get("contact"):
        Setting.write("contact", asked["contact"])
    title = _listed([unquote(source.partition(":")[2]) for source in asked["sources"]])
    job = Job.start("fetch", f"Add {title}", sources=asked["sources"], depth=asked["depth"], most=asked["max_pages"])
    return redirect(job)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, upload_form=form)
    files = form.cleaned_data["uploads"]
    names = [file.name for file in files]
    with transaction.atomic():
        job = Job.objects.create(kind="upload", title=f"Add {_listed(names)}", arguments={"names": names})
        uploads.attach(job, files)
    return redirect(job)


@require_POST
def refresh(request: HttpRequest) -> HttpResponse:
    return redirect(Job.start("refresh", "Refresh the changed pages"))


@require_POST
def extract(request: HttpRequest) -> HttpResponse:
    return redirect(Job.start("extract", "Extract the waiting pages"))


def _page(request: HttpRequest, **refused: Any) -> HttpResponse:
    wiki = SourceOptions().wiki
    context = {
        "pages": Page.objects.count(),
        "wiki_pages": Page.objects.filter(wiki=wiki).count(),
        "left_pending": 0 if Job.objects.filter(state__in=Job.OPEN).exists() else pending_pages().count(),
        "wiki_host": urlsplit(wiki).hostname,
        "wiki_form": WikiForm(initial={"contact": Setting.read("contact", "")}),
        "upload_form": UploadForm(),
        "jobs": Job.objects.order_by("-pk")[:RECENT_JOBS],
    }
    return render(request, "jobs/sources.html", context | refused, status=400 if refused else 200)


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1} more"
