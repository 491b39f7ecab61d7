"""rediss:// against a real Redis, whose self-signed certificate names 127.0.0.1 or another host."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from ontology_builder.jobs.broker import broker, broker_is_up, broker_url
from tests.support.needs import need_program
from tests.support.processes import Workspace, free_port, running, self_signed

pytestmark = pytest.mark.system


@contextmanager
def tls_redis(folder, name):
    """Gives its URL and its certificate."""
    (key, certificate), port = self_signed(folder, name), free_port()
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --loglevel notice".split()
    files = ["--tls-cert-file", certificate, "--tls-key-file", key, "--save", ""]
    with running([need_program("redis-server"), *options, *files], stdout=subprocess.PIPE, text=True) as server:
        assert any("Ready to accept" in line for line in server.stdout)
        yield f"rediss://127.0.0.1:{port}/0", certificate


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with (
        tls_redis(tmp_path_factory.mktemp("right"), "IP:127.0.0.1") as right_name,
        tls_redis(tmp_path_factory.mktemp("wrong"), "DNS:other.invalid") as wrong_name,
    ):
        yield {"right name": right_name, "wrong name": wrong_name}


@pytest.fixture
def address(servers):
    def of(server, query):
        url, certificate = servers[server]
        return url + query.format(ca=certificate)

    return of


@pytest.fixture(autouse=True)
def fresh_client():
    broker.cache_clear()
    yield
    broker.cache_clear()


@pytest.mark.parametrize(
    "server, query, accepted",
    [
        ("right name", "?ssl_ca_certs={ca}", True),
        ("right name", "?ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("right name", "", False),
        ("right name", "?ssl_cert_reqs=requierd", False),
        ("wrong name", "?ssl_ca_certs={ca}", False),
        ("wrong name", "?ssl_ca_certs={ca}&ssl_check_hostname=false", True),
        ("wrong name", "?ssl_cert_reqs=none", True),
    ],
)
def test_both_clients_accept_the_same_servers(settings, address, server, query, accepted):
    settings.REDIS_URL = address(server, query)
    assert broker_is_up() == accepted
    with Celery(broker=broker_url(), set_as_current=False, fixups=[]).connection() as connection:
        if accepted:
            connection.ensure_connection(max_retries=0)
        else:
            with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
                connection.ensure_connection(max_retries=0)


def test_the_workers_own_app_verifies(tmp_path, address):
    workspace = Workspace(tmp_path / "workspace", REDIS_URL=address("right name", ""))
    script = (
        "import django; django.setup(); from ontology_builder.jobs.worker import app;"
        "app.connection_for_read().ensure_connection(max_retries=0)"
    )
    ran = subprocess.run([sys.executable, "-c", script], env=workspace.environment, capture_output=True, text=True)
    assert "CERTIFICATE_VERIFY_FAILED" in ran.stderr


@pytest.mark.parametrize(
    "server, query, cause",
    [
        ("right name", "", "signed certificate"),
        ("wrong name", "?ssl_ca_certs={ca}", "mismatch"),
        ("right name", "?ssl_ca_certs={ca}.absent", "No such file"),
    ],
)
def test_a_worker_says_why_it_does_not_trust_redis(command, address, server, query, cause):
    refused = command("worker", REDIS_URL=address(server, query))
    assert refused.returncode == 1
    assert refused.stderr.startswith("error: ") and cause in refused.stderr and "ssl_ca_certs" in refused.stderr


def test_a_job_reaches_a_worker_through_a_private_ca(tmp_path, address, saved):
    workspace = Workspace(tmp_path / "workspace", REDIS_URL=address("right name", "?ssl_ca_certs={ca}"))
    with workspace.running("worker", "--concurrency=1", stdout=subprocess.PIPE, text=True) as worker:
        assert "ready" in worker.stdout.readline()
        workspace.output("build", saved("Zig.txt", "Zig is a programming language."), "-o", tmp_path / "zig.owl")
    assert "programming language" in (tmp_path / "zig.owl").read_text()
