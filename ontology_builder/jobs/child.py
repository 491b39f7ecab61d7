"""The server's child: runs the waiting jobs, then ends, which gives their memory back."""

import os
import signal
import sys
import threading

import django


def _die_with_the_server() -> None:
    """The server holds the other end of standard input. The next server resumes the job."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)  # annotators come first
    django.setup()

    from ontology_builder.jobs.running import run_waiting_jobs

    run_waiting_jobs()
