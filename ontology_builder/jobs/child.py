"""The server's child: runs the waiting jobs, then ends, which gives their memory back."""

import os
import signal
import sys
import threading

import django
from filelock import FileLock


def _die_with_the_server(server_lock: str) -> None:
    """The next server resumes the job. Waiting on a piped standard input would hang numpy's import on Windows."""
    with FileLock(server_lock):
        os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_server, args=[sys.argv[1]], daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # annotators come first
    django.setup()

    from ontology_builder.jobs.running import run_waiting_jobs

    run_waiting_jobs()
