from collections.abc import Callable
from dataclasses import asdict
from typing import IO

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from ontology_builder.services.imports import preview_removal
from ontology_builder.services.jobs import start_import
from ontology_builder.services.publishing import publish_release, set_metadata
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.curation.confirming import ask, confirmed
from ontology_builder.web.downloads import attachment
from ontology_builder.web.publishing.forms import RDF_FORMATS, DownloadForm, ImportForm, MetadataForm, ReleaseForm
from relations.lib.errors import UserError
from relations.models import ImportedOntology, Job, Status, Triple, Withdrawal
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.checks import findings
from relations.ontology.scope import scope_classes
from relations.rdf import releases
from relations.rdf.metadata import stored_metadata
from relations.rdf.write.contents import Options
from relations.rdf.write.files import Report, export
from relations.rdf.write.syntaxes import SYNTAXES

LOCK_SECONDS = 3
NOTES_SHOWN = 3
WITHHELD = (Withdrawal.BLOCKED, Withdrawal.EXCLUDED)


@require_safe
def overview(request: SignedInRequest) -> HttpResponse:
    return _overview(request)


def _overview(request: SignedInRequest, **refused: forms.Form) -> HttpResponse:
    counts = dict(Triple.objects.filter(status__in=IN_ONTOLOGY).values_list("status").annotate(Count("pk")))
    context = {
        "accepted": sum(counts.values()),
        "by_people": counts.get(Status.ACCEPTED, 0),
        "scope": scope_classes(),
        "problems": findings(),
        "withheld": Triple.objects.filter(status=Status.ACCEPTED, withdrawn__in=WITHHELD).count(),
        "releases": releases.releases(),
        "imports": ImportedOntology.objects.defer("term_iris").order_by("name"),
        "download_form": DownloadForm(),
        "metadata_form": MetadataForm(initial=asdict(stored_metadata())),
        "release_form": ReleaseForm(),
        "import_form": ImportForm(),
        **refused,
    }
    for form in context.values():
        if isinstance(form, forms.Form):
            form.label_suffix = ""
    return render(request, "export/overview.html", context, status=400 if refused else 200)


@require_safe
def download(request: SignedInRequest) -> HttpResponseBase:
    if not request.GET:
        return redirect("export")
    form = DownloadForm(request.GET)
    try:
        if form.is_valid():
            suffix = f".{form.cleaned_data['format']}"
            return _attachment(request, "", suffix, lambda file: export(file, suffix, form.options()))
    except UserError as error:
        form.add_error(None, str(error))
    return _overview(request, download_form=form)


def _attachment(
    request: SignedInRequest, version: str, suffix: str, write: Callable[[IO[bytes]], Report]
) -> FileResponse:
    return attachment(request.user, version, suffix, lambda file: _warn_of_omissions(request, write(file)))


def _warn_of_omissions(request: SignedInRequest, report: Report) -> None:
    if report.left_out:
        more = len(report.left_out) - NOTES_SHOWN
        notes = "; ".join(report.left_out[:NOTES_SHOWN]) + (f"; and {more:,} more" if more > 0 else "")
        messages.warning(request, f"The export left out {notes}.")


@require_POST
def save_metadata(request: SignedInRequest) -> HttpResponse:
    form = MetadataForm(request.POST)
    try:
        if form.is_valid():
            set_metadata(request.user, stored_metadata().changed(**form.cleaned_data))
            messages.success(request, "Saved the metadata.")
            return redirect("export")
    except UserError as error:
        form.add_error(None, str(error))
    return _overview(request, metadata_form=form)


@require_POST
def preview(request: SignedInRequest) -> HttpResponse:
    options = Options(people_only="people_only" in request.POST)
    changes, report = releases.preview(options)
    context = {"changes": changes, "report": report, "before": releases.like(options.people_only).first()}
    return render(request, "export/preview.html", context)


@require_POST
def release_now(request: SignedInRequest) -> HttpResponse:
    form = ReleaseForm(request.POST)
    try:
        if form.is_valid():
            options = Options(people_only=form.cleaned_data["people_only"])
            made, report = publish_release(request.user, form.cleaned_data["name"], options, wait=LOCK_SECONDS)
            messages.success(request, f"Released {report} as {made}.")
            _warn_of_omissions(request, report)
            return redirect("release", made.pk)
    except UserError as error:
        form.add_error(None, str(error))
    return _overview(request, release_form=form)


@require_safe
def release(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(releases.releases(), pk=pk)
    changes = releases.changes_in(shown)
    if "changes" in request.GET:
        return HttpResponse(changes.listing() + "\n", content_type="text/plain; charset=utf-8")
    context = {"release": shown, "before": releases.previous(shown), "changes": changes, "formats": RDF_FORMATS}
    return render(request, "export/release.html", context)


@require_safe
def download_release(request: SignedInRequest, pk: int) -> HttpResponseBase:
    frozen = get_object_or_404(releases.releases(), pk=pk)
    suffix = f".{request.GET.get('format')}"
    if suffix not in SYNTAXES:
        return redirect("release", pk)
    return _attachment(request, f"-{frozen}", suffix, lambda file: releases.write_release(frozen, file, suffix))


@require_POST
def import_ontology(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES)
    if form.is_valid() and form.cleaned_data["file"].size > settings.UPLOAD_LIMIT:
        form.add_error("file", f"The limit is {settings.UPLOAD_LIMIT >> 20} MB. Compress the file with gzip.")
    if form.errors:
        return _overview(request, import_form=form)
    return redirect(start_import(request.user, **form.cleaned_data))


@require_POST
def remove_import(request: SignedInRequest, pk: int) -> HttpResponse:
    imported = get_object_or_404(ImportedOntology, pk=pk)
    if not confirmed(request):
        return ask(request, preview_removal(imported), reverse("export"))
    name = imported.name
    return redirect(Job.start("remove_import", f"Remove the imported ontology {name}", request.user, name=name))
