import os
import socket
from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.db import connection

from relations.lib.errors import UserError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--concurrency", type=int, default=settings.PROCESSES, metavar="N", help="processes (default: one a core)"
    )


def run(arguments: Namespace) -> None:
    if not settings.REDIS_URL:
        raise UserError("A worker needs REDIS_URL. Without it, `serve` and `build` run their own jobs.")
    if arguments.concurrency < 1:
        raise UserError(f"--concurrency must be at least 1, not {arguments.concurrency}.")
    from ontology_builder.jobs.broker import check_certificates
    from ontology_builder.jobs.worker import app

    check_certificates()
    connection.close()  # the forked processes must each open their own
    name = f"{os.getpid()}@{socket.gethostname()}"
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    app.worker_main(["--quiet", "worker", f"--concurrency={arguments.concurrency}", f"--hostname={name}", *quiet])
