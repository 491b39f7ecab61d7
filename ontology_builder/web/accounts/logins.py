"""Logging in, with a limit on guesses."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpResponse
from django.utils import timezone

from review.accounts.people import user_named
from review.models import FailedLogin

WINDOW = timedelta(minutes=15)
# The tightest limit is on the pair, so that a stranger's few guesses do not lock a person out.
FOR_A_NAME_FROM_AN_ADDRESS = 5
FOR_A_NAME = 30
FROM_AN_ADDRESS = 50


class LimitedLoginForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "Wrong user name or password."}

    def clean(self) -> dict[str, Any]:
        if self.errors or not self.request:
            return self.cleaned_data
        name, address = self.cleaned_data["username"].casefold(), self.request.META.get("REMOTE_ADDR", "")
        FailedLogin.objects.filter(created__lt=timezone.now() - WINDOW).delete()
        # Counted before the password is checked, so that guesses sent at once cannot all slip under the limit.
        attempt = FailedLogin.objects.create(username=name, address=address)
        named, from_here = FailedLogin.objects.filter(username=name), FailedLogin.objects.filter(address=address)
        limits = (named & from_here, FOR_A_NAME_FROM_AN_ADDRESS), (named, FOR_A_NAME), (from_here, FROM_AN_ADDRESS)
        if any(failures.count() > limit for failures, limit in limits):
            attempt.delete()
            raise ValidationError(f"Too many failed logins. Try again in {WINDOW.seconds // 60} minutes.", "limited")
        cleaned = self._authenticated()
        (named & from_here).delete()
        return cleaned

    def _authenticated(self) -> dict[str, Any]:
        """Only the right password learns that an account is disabled."""
        typed = self.cleaned_data["username"]
        if user := User.objects.filter(username=typed).first() or user_named(typed):
            self.cleaned_data["username"] = user.username
            if not user.is_active and user.check_password(self.cleaned_data["password"]):
                raise ValidationError("Your account is disabled. Ask an admin to enable it.", "inactive")
        return super().clean()


class LimitedLoginView(LoginView):
    template_name = "login.html"
    form_class = LimitedLoginForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "label_suffix": ""}

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "limited"):
            response.status_code = 429
            response["Retry-After"] = WINDOW.seconds
        return response
