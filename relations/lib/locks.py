"""Named locks across processes. The system frees one when its holder dies, so none needs a lease.

On PostgreSQL they are advisory locks, which reach across machines; on SQLite, file locks beside the database.
"""

import hashlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import filelock
from django.conf import settings
from django.db import Error, connection

from relations.lib.errors import UserError

Release = Callable[[], None]


class _Held(threading.local):
    def __init__(self) -> None:
        self.names: set[str] = set()


_held = _Held()


@contextmanager
def lock(name: str, wait: float = math.inf) -> Iterator[bool]:
    """Yields whether the lock was taken within `wait` seconds. A thread may take its own lock again.

    Take it before opening a transaction: on SQLite, its holder may be waiting to write.
    """
    if name in _held.names:
        yield True
        return
    take = _take_advisory_lock if connection.vendor == "postgresql" else _take_file_lock
    deadline = time.monotonic() + wait
    while not (release := take(name)):
        if time.monotonic() >= deadline:
            yield False
            return
        time.sleep(0.01)
    _held.names.add(name)
    try:
        yield True
    finally:
        _held.names.remove(name)
        release()


@contextmanager
def terms_lock(wait: float = math.inf) -> Iterator[None]:
    """Held by whatever moves evidence between terms and triples. A request should give a short `wait`."""
    with lock("terms", wait) as taken:
        if not taken:
            raise UserError("A job is updating the terms. Try again in a moment.")
        yield


def is_locked(name: str) -> bool:
    if name in _held.names:
        return True
    with lock(name, wait=0) as taken:
        return not taken


def _take_file_lock(name: str) -> Release | None:
    file = filelock.FileLock(settings.HOME / "locks" / name)
    try:
        file.acquire(blocking=False)
    except filelock.Timeout:
        return None
    return file.release


def _take_advisory_lock(name: str) -> Release | None:
    key = int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)

    def release() -> None:
        # A connection that has broken has given up its locks already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])

    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        return release if cursor.fetchone()[0] else None
