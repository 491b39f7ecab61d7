"""The server's step of a review, beside Label Studio's.

Set LABEL_STUDIO_VENV to a virtual environment that has `label-studio`, or the peer is left out.
"""

import json
import os
import statistics
import sys
import time

from benchmarks.annotator import PASSWORD, Annotator
from benchmarks.harness import Bench, measure_program
from benchmarks.large_workspace import CANDIDATES, fill
from benchmarks.review import STEPS, spread
from review.accounts.people import add_user

# Fewer than ours, which favours it: it cannot import 217,383 within the four minutes that its script allows.
PEER_TASKS = 100_000


def run(bench: Bench) -> None:
    fill(bench.scaled(CANDIDATES))
    add_user("script", PASSWORD)
    with bench.workspace.serving() as server:
        ours = _server_step(bench, server)
    _peer(bench, ours)


def _server_step(bench: Bench, server: str) -> float:
    annotator, timings = Annotator(server, "script"), []
    for step in range(STEPS):
        started = time.perf_counter()
        annotator.vote("accept" if step % 3 else "reject")
        timings.append((time.perf_counter() - started) * 1000)
    bench.report("Server's step: store a vote and deal a card, median", spread(timings))
    return statistics.median(timings)


def _peer(bench: Bench, ours: float) -> None:
    venv = os.environ.get("LABEL_STUDIO_VENV")
    if not venv:
        bench.report("Label Studio's step", "not measured: LABEL_STUDIO_VENV is not set")
        return
    script = bench.shared / "tools" / "peer_label_studio.py"
    peer = json.loads(
        measure_program([sys.executable, str(script), venv, str(bench.scaled(PEER_TASKS)), f"--steps={STEPS}"]).output
    )
    theirs = peer["step_median_ms"]
    work = f"Label Studio {peer['version']}'s step at {peer['tasks']:,} tasks, median"
    bench.report(work, f"{theirs} ms (95%: {peer['step_p95_ms']} ms)")
    bench.report("Its step against ours", f"{theirs / ours:.1f} times as long", "10 times", theirs >= 10 * ours)
