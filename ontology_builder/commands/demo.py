from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.contrib.auth.models import User

from ontology_builder.commands import serve
from ontology_builder.commands.build import build
from ontology_builder.web.server import listen
from relations.models import Page, Setting
from relations.sources import SAMPLE, SourceOptions
from review.accounts.people import add_user, new_password

USERNAME = "demo"


def add_arguments(parser: ArgumentParser) -> None:
    serve.add_arguments(parser)


def run(arguments: Namespace) -> None:
    listener = listen(arguments.host, arguments.port)
    # Someone's real workspace gets neither the sample's pages nor a second admin.
    if not Page.objects.exists():
        Setting.write("demo", "building")
    if Setting.read("demo", "") == "building":
        build([str(SAMPLE)], SourceOptions())
        Setting.write("demo", "built")
    elif not Setting.read("demo", ""):
        print(f"The workspace in {settings.HOME} has pages of its own, so the sample was left out.")
    print(_login())
    serve.serve(listener)


def _login() -> str:
    password = new_password()
    if user := User.objects.filter(username=USERNAME, is_active=True, pk=Setting.read("demo_user", 0)).first():
        # Only a hash is stored, so showing a password again means making a new one.
        user.set_password(password)
        user.save()
    elif User.objects.filter(is_staff=True).exists() or User.objects.filter(username__iexact=USERNAME).exists():
        return "Log in with your own account."
    else:
        Setting.write("demo_user", add_user(USERNAME, password, admin=True).pk)
    return f"Username: {USERNAME}\nPassword: {password}"
