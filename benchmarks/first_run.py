"""`make run` in a new clone, with no package or model cached, until the login page answers."""

import os
import subprocess
import time
import urllib.request

from benchmarks.harness import Bench
from tests.support.processes import ROOT, running, served_address


def run(bench: Bench) -> None:
    clone = bench.folder / "clone"
    subprocess.run(["git", "clone", "--quiet", str(ROOT), str(clone)], check=True)
    caches = ("XDG_CACHE_HOME", "UV_CACHE_DIR", "PIP_CACHE_DIR", "MAMBA_ROOT_PREFIX", "CONDA_PKGS_DIRS")
    fresh = {name: str(bench.folder / name.lower()) for name in (*caches, "ONTOLOGY_BUILDER_HOME")}
    started = time.perf_counter()
    options = {"cwd": clone, "env": os.environ | fresh, "stdout": subprocess.PIPE, "text": True}
    with running(["make", "run", "PORT=0"], **options) as make:
        urllib.request.urlopen(f"{served_address(make)}/login/", timeout=30).close()
        seconds = time.perf_counter() - started
    bench.report("`make run` with empty caches, to a usable page", f"{seconds:.0f} s", "under 120 s", seconds < 120)
