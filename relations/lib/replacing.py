"""Writes a file so that a failure leaves the old one as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from relations.lib.errors import UserError


def check_writable(path: Path) -> None:
    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112 - unlike Path's, it never raises
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}.")
    if os.path.isdir(target):  # noqa: PTH112
        raise UserError(f"Cannot write {path}: it is a folder.")
    if not os.access(target.parent, os.W_OK) or (os.access(target, os.F_OK) and not os.access(target, os.W_OK)):
        raise UserError(f"Cannot write {path}: permission denied.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yields a draft, which takes the place of `path` only once it is whole and on disk."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)
