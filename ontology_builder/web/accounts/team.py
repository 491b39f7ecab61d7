from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from ontology_builder.services.team import add_person, change_access, give_password
from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import valid
from review.accounts import people
from review.models import Vote


class PersonForm(forms.Form):
    name = forms.CharField(label="User name")
    admin = forms.BooleanField(required=False)


class OwnPasswordView(SuccessMessageMixin, PasswordChangeView):
    template_name = "review/password.html"
    success_url = "/review/"
    success_message = "Your password is changed."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def team(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        person, password = valid(PersonForm(request.POST)), people.new_password()
        return _hand_out(request, add_person(request.user, person["name"], password, person["admin"]), password)
    counts = dict(Vote.objects.filter(current=True).values_list("annotator").annotate(Count("pk")))
    members = [(user, counts.get(user.pk, 0)) for user in User.objects.order_by("-is_active", "username")]
    return render(request, "review/team.html", {"team": members})


@require_POST
def change_person(request: SignedInRequest, person: int) -> HttpResponse:
    user, action = get_object_or_404(User, pk=person), request.POST.get("action", "")
    if action == "reset":
        password = people.new_password()
        return _hand_out(request, give_password(request.user, user.username, password), password)
    messages.success(request, f"{change_access(request.user, user, action).summary}.")
    return redirect("home" if user == request.user else "team")


def _hand_out(request: SignedInRequest, user: User, password: str) -> HttpResponse:
    """After a redirect, or reloading the page would replace the password. It travels in the browser's own cookie."""
    messages.success(request, render_to_string("review/new_login.html", {"name": user.username, "password": password}))
    return redirect("team")
