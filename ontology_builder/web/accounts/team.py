from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from ontology_builder.web.access import SignedInRequest
from ontology_builder.web.forms import valid
from relations.lib.errors import UserError
from review.accounts import people
from review.decisions import history
from review.models import Vote

ACCESS = {
    "disable": ({"active": False}, "Disabled {}. Their votes still count."),
    "enable": ({"active": True}, "Enabled {}."),
    "promote": ({"admin": True}, "Made {} an admin."),
    "demote": ({"admin": False}, "Made {} an annotator."),
}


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
    if request.method != "POST":
        return _team_page(request)
    person, password = valid(PersonForm(request.POST)), people.new_password()
    user = people.add_user(person["name"], password, person["admin"])
    history.record(request.user, "team", f"Added {user.username} as an {'admin' if user.is_staff else 'annotator'}")
    return _team_page(request, (user, password))


def _team_page(request: SignedInRequest, login: tuple[User, str] | None = None) -> HttpResponse:
    """A new password is shown in this one response. A redirect would have to store it."""
    counts = dict(Vote.objects.filter(current=True).values_list("annotator").annotate(Count("pk")))
    members = [(user, counts.get(user.pk, 0)) for user in User.objects.order_by("-is_active", "username")]
    return render(request, "review/team.html", {"team": members, "login": login})


@require_POST
@never_cache
def change_person(request: SignedInRequest, person: int) -> HttpResponse:
    user, action = get_object_or_404(User, pk=person), request.POST.get("action", "")
    if action == "reset":
        password = people.new_password()
        people.reset_password(user.username, password)
        history.record(request.user, "team", f"Gave {user.username} a new password")
        return _team_page(request, (user, password))
    if action not in ACCESS:
        raise UserError(f"{action!r} is not something that can be done to a person.")
    change, summary = ACCESS[action]
    people.set_access(user, **{"active": user.is_active, "admin": user.is_staff, **change})
    history.record(request.user, "team", summary.format(user.username).rstrip("."))
    messages.success(request, summary.format(user.username))
    return redirect("home" if user == request.user else "team")
