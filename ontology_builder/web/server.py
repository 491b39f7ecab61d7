"""The web server. Without Redis it also runs the jobs, in a child process, so that they never slow a vote."""

import logging
import signal
import socket
import subprocess
import sys
from importlib import import_module
from uuid import uuid4

import filelock
import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from ontology_builder.jobs.dispatch import start_dispatcher
from relations.lib.children import start_module
from relations.lib.errors import UserError
from relations.models import Job

# Behind HTTPS only the proxy can reach the port, so the last address that it forwards is the client's.
BEHIND_A_PROXY = {
    "url_scheme": "https",
    "trusted_proxy": "*",
    "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
}


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise UserError(f"Cannot listen on {host}, port {port}: {error}. Choose another --port or --host.") from None


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return (
        f"{settings.PUBLIC_URL}/" if settings.PUBLIC_URL else f"http://{f'[{host}]' if ':' in host else host}:{port}/"
    )


def run_server(listener: socket.socket) -> None:
    settings.IS_SERVER = True
    import_module(settings.ROOT_URLCONF)  # loads the views now, not in the first request
    if not settings.REDIS_URL:
        start_dispatcher(_JobRunner().wake)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # As a container's first process it would ignore the signal. This way, requests in hand are finished.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        connection_limit=500,
        max_request_body_size=2 * settings.UPLOAD_LIMIT,
        **(BEHIND_A_PROXY if settings.BEHIND_HTTPS else {}),
    ).run()


class _JobRunner:
    def __init__(self) -> None:
        self._child: subprocess.Popen | None = None
        # The child ends when this comes free. Its name is new, or the next server could take it before the child looks.
        self._lifelong_lock = filelock.FileLock(settings.HOME / "locks" / f"server-{uuid4()}")
        self._lifelong_lock.acquire()

    def wake(self) -> None:
        if self._child and self._child.poll() is None:
            return
        if Job.objects.filter(state=Job.State.WAITING).exists():
            lock_file = self._lifelong_lock.lock_file
            self._child = start_module("ontology_builder.jobs.child", lock_file, stdin=subprocess.DEVNULL)
