"""How far some work has come: shown on the terminal, kept in its job, or both."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from ontology_builder.pipeline.uploads import without_folders
from relations.lib.locks import lock
from relations.models import Job

KEPT_WARNINGS = 500
SAVE_SECONDS = 0.5


class Cancelled(Exception):
    """Raised inside a job that an admin has cancelled."""


class Progress:
    def __init__(self, job: Job | None = None, terminal: bool = False) -> None:
        self.job = job
        self.terminal = terminal
        self.stage = ""
        self._warnings = len(job.warnings) if job else 0
        self._bar: tqdm | None = None
        self._began_at = self._saved_at = 0.0

    def show(self, stage: str, done: int = 0, total: int = 0) -> None:
        """Cheap enough to call for every document."""
        if stage != self.stage:
            self.close()
            self.stage, self._began_at, self._saved_at = stage, time.monotonic(), 0.0
            if self.terminal and not (done or total):
                print(f"{stage}...", file=sys.stderr)
        # Work of unknown length shows only once it proves slow, so a bad file gets its message and nothing else.
        if self.terminal and (total or (done and time.monotonic() - self._began_at > 1)):
            self._draw(done, total)
        if time.monotonic() - self._saved_at >= SAVE_SECONDS:
            self.save(stage=stage, done=done, total=total)
            self._saved_at = time.monotonic()

    def warn(self, text: str) -> None:
        text = without_folders(text)
        if self.terminal:
            tqdm.write(text, file=sys.stderr)
        if self.job:
            self._warnings += 1
            beyond = self._warnings - KEPT_WARNINGS
            self.job.warnings[KEPT_WARNINGS:] = [f"And {beyond:,} more." if beyond > 0 else text]
            self.save(warnings=self.job.warnings)

    def save(self, **fields: Any) -> None:
        if self.job and not Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING).update(**fields):
            raise Cancelled

    def commit(self) -> None:
        """Call it before a change that cancelling could not take back. From here on, it is too late to cancel."""
        self.save(cancellable=False)

    @contextmanager
    def turn_at(self, name: str) -> Iterator[None]:
        """Holds a lock. Waiting for it shows, and can be cancelled."""
        while True:
            with lock(name, wait=1) as taken:
                if taken:
                    yield
                    return
            self.show("Waiting for another job")

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None

    def _draw(self, done: int, total: int) -> None:
        if self._bar is None:
            # A log file gets a line now and then, not ten a second.
            interval = 0.1 if sys.stderr.isatty() else 10
            self._bar = tqdm(desc=self.stage, initial=done, total=total or None, unit=" pages", mininterval=interval)
        self._bar.update(done - self._bar.n)
