"""The steps that every curation page shares: preview, confirm, and offer the undo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

from ontology_builder.services.history import UNDO
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.browse.facts import in_order
from relations.lib.errors import UserError
from review.curation.previews import SAMPLE_SIZE, Preview
from review.models import Change
from review.queue.blindness import Viewer


def given(request: SignedInRequest) -> QueryDict:
    """A link can ask for a preview, which changes nothing. Only a POST confirms."""
    return request.POST if request.method == "POST" else request.GET


def confirmed(request: SignedInRequest) -> bool:
    return "confirm" in request.POST


def way_back(request: SignedInRequest, default: str) -> str:
    address = given(request).get("next", "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else default


@contextmanager
def refusals_shown(request: SignedInRequest) -> Iterator[None]:
    """The view goes on after the block, to show its form again or to lead back."""
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def ask(request: SignedInRequest, preview: Preview, back: str, **extra: Any) -> HttpResponse:
    """Shows the preview, in a form that posts the same fields again."""
    own = ("csrfmiddlewaretoken", "confirm", "previewed")
    fields = [(name, value) for name, values in given(request).lists() if name not in own for value in values]
    rows = Viewer(request.user).rows(in_order(preview.triples))
    context = {"preview": preview, "fields": fields, "rows": rows, "back": way_back(request, back), **extra}
    return render(request, "curation/confirm.html", {**context, "sample_size": SAMPLE_SIZE})


def done(request: SignedInRequest, change: Change, back: str) -> HttpResponse:
    undoable = request.user.is_staff and change.action in UNDO
    link = format_html(' <a href="{}">Undo</a>', reverse("undo", args=[change.pk])) if undoable else ""
    messages.success(request, format_html("{}.{}", change.summary, link))
    return redirect(way_back(request, back))


def ask_or_do(
    request: SignedInRequest, preview: Callable[[], Preview], act: Callable[[], Change], back: str, **extra: Any
) -> HttpResponse:
    return done(request, act(), back) if confirmed(request) else ask(request, preview(), back, **extra)
