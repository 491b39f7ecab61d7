"""Reading what a person sent, on any page."""

from typing import Any

from django import forms
from django.http import HttpRequest

from relations.lib.errors import UserError
from relations.vocabulary import wordings


def relation_names() -> list[tuple[str, str]]:
    """As a field's choices."""
    return [(name, name) for name in wordings()]


def valid(form: forms.Form) -> dict[str, Any]:
    """The form's values, or its first error."""
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise UserError(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def typed(request: HttpRequest, name: str) -> str:
    """Search words from the address. PostgreSQL refuses text with a NUL."""
    return request.GET.get(name, "").replace("\0", "").strip()
