"""The product and its services as real processes on loopback, for tests and benchmarks."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ROOT = Path(__file__).parents[2]


class Workspace:
    """Runs `ontology-builder` on a workspace of its own: on SQLite and without Redis, unless told otherwise."""

    def __init__(self, home: Path, **environment: str) -> None:
        ours = ("DATABASE_URL", "REDIS_URL", "ONTOLOGY_BUILDER_URL")
        self.home = home
        self.environment = {
            **{name: value for name, value in os.environ.items() if name not in ours},
            "DJANGO_SETTINGS_MODULE": "ontology_builder.settings",
            "ONTOLOGY_BUILDER_HOME": str(home),
            **environment,
        }

    def line(self, *arguments: object) -> list[str]:
        return [sys.executable, "-m", "ontology_builder", *map(str, arguments)]

    def run(self, *arguments: object, stdin: str | None = None, **environment: str) -> subprocess.CompletedProcess:
        options: dict[str, Any] = {"capture_output": True, "text": True, "cwd": ROOT}
        return subprocess.run(self.line(*arguments), input=stdin, env=self.environment | environment, **options)

    def output(self, *arguments: object, stdin: str | None = None) -> str:
        """Of a command that must succeed."""
        result = self.run(*arguments, stdin=stdin)
        assert result.returncode == 0, result.stderr
        return result.stdout

    @contextmanager
    def running(self, *arguments: object, **options: Any) -> Iterator[subprocess.Popen]:
        with running(self.line(*arguments), env=self.environment, cwd=ROOT, **options) as process:
            yield process

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Gives the server's address, with no slash at the end."""
        with self.running("serve", "--port", 0, stdout=subprocess.PIPE, text=True) as server:
            yield served_address(server)


def served_address(server: subprocess.Popen) -> str:
    for line in server.stdout or ():
        if found := re.match(r"Serving at (\S+)/", line):
            return found[1]
    raise AssertionError("The server ended before it served.")


@contextmanager
def running(line: list[str], **options: Any) -> Iterator[subprocess.Popen]:
    """Afterwards, kills the process and all that it started."""
    with subprocess.Popen(line, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def redis_server(port: int = 0) -> Iterator[str]:
    """A Redis that keeps nothing. Gives its URL."""
    port = port or free_port()
    line = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(line, stdout=subprocess.DEVNULL):
        wait_until(lambda: is_listening(port))
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """An empty PostgreSQL database on the same server as `server_url`. Gives its URL."""
    import psycopg2

    name = f"ontology_builder_{uuid.uuid4().hex}"
    with closing(psycopg2.connect(server_url)) as server:
        server.autocommit = True
        server.cursor().execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            server.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def self_signed(folder: Path, name: str) -> tuple[Path, Path]:
    """A key and its certificate, for a name such as "IP:127.0.0.1"."""
    key, certificate = folder / "key.pem", folder / "our ca.pem"
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN=Test -addext subjectAltName={name}".split()
    subprocess.run(["openssl", *request, "-keyout", key, "-out", certificate], check=True)
    return key, certificate


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition: Callable[[], object], seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain."
        time.sleep(0.05)


def is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
