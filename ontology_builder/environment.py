"""Reads the operator's environment variables. A bad value gets a message that names it."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs

from relations.lib.errors import UserError
from relations.lib.replacing import replacing

Number = TypeVar("Number", int, float)
SQLITE_PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA cache_size=-65536"  # 64 MB, which a build's indexes need


def set_up_django() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ontology_builder.settings")
    # Work is spread over processes. Threads within each would only compete for the same cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    django.setup()


def home() -> Path:
    chosen = os.environ.get("ONTOLOGY_BUILDER_HOME") or platformdirs.user_data_dir("ontology-builder")
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UserError(f"Cannot keep a workspace in {folder} (ONTOLOGY_BUILDER_HOME): {error.strerror}.") from None
    return folder


def use_demo_workspace() -> None:
    """Unless a workspace is named, the sample stays out of the one that every other command uses."""
    if not os.environ.get("ONTOLOGY_BUILDER_HOME"):
        folder = platformdirs.user_data_dir("ontology-builder-demo")
        os.environ.update(ONTOLOGY_BUILDER_HOME=folder, DATABASE_URL="", REDIS_URL="")


def stored_secret(path: Path) -> str:
    try:
        if not path.exists():
            with replacing(path) as file:
                Path(file.name).chmod(0o600)
                file.write(secrets.token_urlsafe(50).encode())
        return path.read_text(encoding="latin-1")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def processes() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return number("ONTOLOGY_BUILDER_PROCESSES", cores, lowest=1, highest=256)


def number(name: str, default: Number, lowest: float, highest: float) -> Number:
    text = os.environ.get(name) or str(default)
    try:
        if lowest <= (value := type(default)(text)) <= highest:
            return value
    except ValueError:
        pass
    kind = "whole number" if isinstance(default, int) else "number"
    raise UserError(f"{name} must be a {kind} from {lowest} to {highest}, not {text!r}.")


def choice(name: str, default: str, *others: str) -> str:
    text = os.environ.get(name) or default
    if text.lower() not in (default, *others):
        raise UserError(f"{name} must be {' or '.join((default, *others))}, not {text!r}.")
    return text.lower()


def address(name: str, *schemes: str) -> SplitResult:
    """The value is left out of the message, as it may hold a password."""
    text = os.environ.get(name, "")
    if text and not text.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise UserError(f"{name} must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    try:
        parts = urlsplit(text)
        _ = parts.port
    except ValueError:
        raise UserError(f"{name} is not a valid address. Percent-encode any symbols in its password.") from None
    return parts


def database(sqlite_file: Path) -> dict[str, Any]:
    if not address("DATABASE_URL", "postgres", "postgresql").scheme:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": sqlite_file,
            "CONN_MAX_AGE": None,
            # IMMEDIATE: a transaction that reads and then writes waits for its turn instead of failing.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 60, "init_command": SQLITE_PRAGMAS},
        }
    config: dict[str, Any] = dict(dj_database_url.config(conn_max_age=600, conn_health_checks=True))
    if not config["NAME"]:
        raise UserError("DATABASE_URL must end with the database's name, as in postgres://user@host/ontology")
    # Keep-alives free the locks of a machine that vanishes within a minute, where the default takes two hours.
    keep_alive = "-c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3"
    config["OPTIONS"] = {"connect_timeout": 10, "options": keep_alive, **config.get("OPTIONS", {})}
    return config
