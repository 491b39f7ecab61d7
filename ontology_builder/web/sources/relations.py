"""The pages where admins add, edit and switch relations."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from ontology_builder.services import defining
from ontology_builder.web.access import SignedInRequest
from relations.lib.errors import UserError
from relations.models import AddedRelation, Triple
from relations.values.definitions import ready_made
from review.models import Change


class Lines(forms.CharField):
    def __init__(self, label: str, help_text: str, rows: int = 2) -> None:
        box = forms.Textarea({"rows": rows, "autocapitalize": "off", "spellcheck": "false"})
        super().__init__(label=label, help_text=help_text, widget=box, required=False)

    def prepare_value(self, value: Any) -> str:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).splitlines()


class RelationForm(forms.Form):
    name = forms.CharField(help_text="One word, such as licensedUnder. It cannot be changed later.")
    wording = forms.CharField(required=False, help_text="How it reads between two terms: “is licensed under”.")
    patterns = Lines("Patterns", "One a line, with X for the subject and Y for the object: X be released under Y.", 8)
    infobox_fields = Lines("Infobox fields", "One a line. The page’s topic is the subject, and each value an object.")
    subject_kinds = Lines("Kinds of subject", "Classes of the core, one a line. Leave it empty for any kind.")
    object_kinds = Lines("Kinds of object", "A candidate scores higher if its ends are of these kinds.")
    guideline = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 5}), help_text="What annotators are told counts."
    )
    iri = forms.CharField(label="IRI", required=False, help_text="Only to use another ontology’s property.")

    def __init__(self, request: SignedInRequest, relation: AddedRelation | None = None) -> None:
        initial = asdict(defining.definition_of(relation)) if relation else {}
        initial["infobox_fields"] = initial.get("fields")
        super().__init__(request.POST if request.method == "POST" else None, initial=initial, label_suffix="")
        if relation:
            del self.fields["name"]

    def parts(self) -> dict[str, Any]:
        return {name.removeprefix("infobox_"): value for name, value in self.cleaned_data.items()}


@require_http_methods(["GET", "HEAD", "POST"])
def relations(request: SignedInRequest) -> HttpResponse:
    form = RelationForm(request)
    try:
        if form.is_valid():
            return _done(request, defining.add_relation(request.user, **{k: v for k, v in form.parts().items() if v}))
    except UserError as error:
        form.add_error(None, str(error))
    added = {each.name: each for each in AddedRelation.objects.order_by("name")}
    counts = dict(Triple.objects.filter(relation__in=added, withdrawn="").values_list("relation").annotate(Count("pk")))
    context = {
        "form": form,
        "added": [(each, counts.get(name, 0)) for name, each in added.items()],
        "ready": [each for name, each in ready_made().items() if name not in added],
    }
    return render(request, "relations/list.html", context, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: SignedInRequest, pk: int) -> HttpResponse:
    form = RelationForm(request, relation := get_object_or_404(AddedRelation, pk=pk))
    try:
        if form.is_valid():
            return _done(request, defining.edit_relation(request.user, relation.name, **form.parts()))
    except UserError as error:
        form.add_error(None, str(error))
    context = {"form": form, "relation": relation}
    return render(request, "relations/edit.html", context, status=400 if form.errors else 200)


@require_POST
def switch_off(request: SignedInRequest, pk: int) -> HttpResponse:
    return _done(request, defining.switch_off(request.user, get_object_or_404(AddedRelation, pk=pk).name))


def _done(request: SignedInRequest, change: Change) -> HttpResponse:
    messages.success(request, f"{change.summary}. A job is bringing the triples up to date.")
    return redirect("relations")
