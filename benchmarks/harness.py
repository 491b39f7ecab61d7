"""What every benchmark is given. A benchmark is a module of this package with a function `run(bench)`."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.support.processes import ROOT, Workspace, scratch_database


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # the peak of the summed resident memory of the process and its children
    output: str


@dataclass(frozen=True)
class Bench:
    shared: Path
    scale: float  # 1 for the published figures
    folder: Path  # scratch space, removed afterwards
    postgres: str  # the URL of a server on which databases may be made, or ""

    @property
    def leads(self) -> Path:
        return self.shared / "wikipedia" / "leads.jsonl"

    @property
    def workspace(self) -> Workspace:
        """The one, on SQLite, that Django is set up on in the benchmark's own process."""
        return Workspace(self.folder / "workspace")

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    @contextmanager
    def database(self) -> Iterator[str]:
        """The URL of an empty PostgreSQL database. Check `postgres` first."""
        with scratch_database(self.postgres) as url:
            yield url

    def report(self, work: str, result: str, target: str = "", met: bool | None = None) -> None:
        """One row of the table."""
        verdict = "" if met is None or self.scale != 1 else "met" if met else "**missed**"
        print(f"| {work} | {result} | {target} | {verdict} |", flush=True)


def measure(workspace: Workspace, *arguments: object) -> Measurement:
    """Times an `ontology-builder` command, from the start of its process to the end."""
    return measure_program(workspace.line(*arguments), workspace.environment)


def measure_program(line: list[str], environment: dict[str, str] | None = None) -> Measurement:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak, sampled_at = time.perf_counter(), 0, 0.0
        process = subprocess.Popen(line, env=environment or os.environ, cwd=ROOT, stdout=output, stderr=errors)
        while process.poll() is None:
            if time.perf_counter() - sampled_at > 0.2:
                peak, sampled_at = max(peak, _resident_bytes(process.pid)), time.perf_counter()
            time.sleep(0.01)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"{' '.join(line)} failed:\n{errors.read()[-3000:]}")
        return Measurement(seconds, peak / 2**20, output.read())


def _resident_bytes(pid: int) -> int:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True)))
    return 0
