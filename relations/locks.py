"""Named locks across processes. The system frees one when its holder dies, so none needs a time limit.

On PostgreSQL they are advisory locks, which reach across machines; on SQLite, file locks beside the database.
"""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import filelock
from django.conf import settings
from django.db import Error, connection

SETTLING = "settling"


class _Held(threading.local):
    def __init__(self) -> None:
        self.names: set[str] = set()


_held = _Held()


@contextmanager
def lock(name: str, wait: bool = True) -> Iterator[bool]:
    """Yields whether the lock was taken. A thread may take its own lock again.

    Take it before opening a transaction: on SQLite, its holder may be waiting to write.
    """
    if name in _held.names:
        yield True
        return
    with (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(name, wait) as taken:
        if taken:
            _held.names.add(name)
        try:
            yield taken
        finally:
            _held.names.discard(name)


def is_locked(name: str) -> bool:
    if name in _held.names:
        return True
    with lock(name, wait=False) as taken:
        return not taken


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    file = filelock.FileLock(settings.HOME / "locks" / name)
    with suppress(filelock.Timeout):
        file.acquire(blocking=wait)
    try:
        yield file.is_locked
    finally:
        file.release()


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    key = int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest(), signed=True)
    taken = _call("pg_advisory_lock" if wait else "pg_try_advisory_lock", key) or wait
    try:
        yield taken
    finally:
        if taken:
            # A connection that has broken has given up its locks already.
            with suppress(Error):
                _call("pg_advisory_unlock", key)


def _call(function: str, key: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [key])
        return bool(cursor.fetchone()[0])
