import socket
from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.contrib.auth.models import User

from ontology_builder.web.server import address_of, listen, run_server


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 picks a free one")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")


def run(arguments: Namespace) -> None:
    serve(listen(arguments.host, arguments.port))


def serve(listener: socket.socket) -> None:
    if not User.objects.exists():
        print("Nobody can log in yet. Add an admin with: ontology-builder adduser NAME --admin")
    if not settings.PUBLIC_URL and not listener.getsockname()[0].startswith(("127.", "::1")):
        print("Other machines are refused until ONTOLOGY_BUILDER_URL gives the address that they will use.")
    print(f"Serving at {address_of(listener)} (Ctrl+C stops)", flush=True)
    run_server(listener)
