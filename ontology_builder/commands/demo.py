from argparse import ArgumentParser, Namespace

from django.conf import settings

from ontology_builder.commands import serve
from ontology_builder.commands.build import build
from ontology_builder.services import demo
from ontology_builder.web.server import listen
from relations.sources.options import SourceOptions


def add_arguments(parser: ArgumentParser) -> None:
    serve.add_arguments(parser)


def run(arguments: Namespace) -> None:
    listener = listen(arguments.host, arguments.port)
    print(f"Workspace: {settings.HOME}")
    if not demo.is_built():
        if demo.holds_other_work():
            print("It holds other work, so the sample was left out.")
        else:
            build(demo.SAMPLE_FILES, SourceOptions())
            demo.mark_built()
    password = demo.new_login()
    print(f"Username: {demo.USERNAME}\nPassword: {password}" if password else "Log in with your own account.")
    serve.serve(listener)
