"""The page where a person makes and revokes their tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ontology_builder.services.team import give_token, revoke_token
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import valid


class TokenForm(forms.Form):
    name = forms.CharField()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tokens(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "review/tokens.html", {"tokens": request.user.tokens.order_by("name")})
    user, name = request.user, valid(TokenForm(request.POST))["name"]
    if "revoke" in request.POST:
        messages.success(request, f"{revoke_token(user, user, name).summary}.")
    else:
        shown = 'Your token is <code id="token">{}</code>. Copy it now: it is not shown again.'
        messages.success(request, format_html(shown, give_token(user, user, name)))
    return redirect("tokens")
