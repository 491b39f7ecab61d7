"""A whole workspace in one ZIP file: a manifest, and each table as JSON Lines. It suits either database.

The manifest names the migrations that had run. Restoring loads the rows into that schema and migrates on from there,
so a backup stays readable by later versions.
"""

import json
import re
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from ontology_builder.services import workspace
from relations.lib.batches import batches
from relations.lib.bulk import insert_rows, is_plain, update_statistics
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from relations.lib.replacing import check_writable, replacing
from relations.lib.snapshot import consistent_read
from relations.models import Document, Term

MANIFEST = "ontology-builder.json"
OWN_APPS = ("relations", "classifiers", "review")
BATCH = 200  # rows; some hold a megabyte
ESCAPED_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ValidationError)


def back_up(path: Path) -> None:
    check_writable(path)
    if path.is_file() and path.stat().st_size and not _is_backup(path):
        raise UserError(f"{path} exists and is not a backup. Choose another name.")
    with replacing(path) as file:
        Path(file.name).chmod(0o600)  # it holds password hashes
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive, consistent_read():
            saved = {model._meta.label: model for model in _saved_models(apps)}
            tables = {label: _columns(model) for label, model in saved.items()}
            sizes = {label: _write_table(archive, model) for label, model in saved.items()}
            migrations = MigrationExecutor(connection).loader.graph.leaf_nodes()
            archive.writestr(
                MANIFEST, json.dumps({"migrations": migrations, "tables": tables, "rows": sizes}, indent=1)
            )


def restore(path: Path) -> None:
    """All or nothing."""
    if any(model._default_manager.exists() for model in (User, Document, Term)):
        raise UserError(
            "This workspace is in use, and restoring would lose what it holds. "
            "Point ONTOLOGY_BUILDER_HOME at a new folder, or DATABASE_URL at an empty database."
        )
    try:
        with zipfile.ZipFile(path) as archive, terms_lock():
            manifest = json.loads(archive.read(MANIFEST))
            _load(archive, _migrate_to([tuple(each) for each in manifest["migrations"]]), manifest)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror or error}.") from None
    except (*DAMAGE, IntegrityError, DataError) as error:
        raise UserError(f"{path} is not a backup, or is damaged ({error}). Nothing was restored.") from None
    finally:
        workspace.prepare()  # also after a failure, which may have left an old schema
    update_statistics()


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, *DAMAGE):
        return False


def _saved_models(registry: Apps) -> list[type[models.Model]]:
    own = [model for model in registry.get_models(include_auto_created=True) if model._meta.app_label in OWN_APPS]
    return [registry.get_model("auth.User"), *own]


def _columns(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _write_table(archive: zipfile.ZipFile, model: type[models.Model]) -> int:
    """Returns its number of rows."""
    rows, size = model._base_manager.order_by("pk").values_list(*_columns(model)).iterator(BATCH), 0
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with archive.open(f"{model._meta.label}.jsonl", "w", force_zip64=True) as member:
        for batch in batches(rows, BATCH):
            member.write("".join(f"{encode(row)}\n" for row in batch).encode())
            size += len(batch)
    return size


def _as_text(value: object) -> str:
    """For what JSON has no type for, in the form that the field's `to_python` reads."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _migrate_to(migrations: list[tuple[str, str]]) -> Apps:
    """Returns the models as they were then."""
    executor = MigrationExecutor(connection)
    if not all(each in executor.loader.graph.nodes for each in migrations):
        raise UserError("A newer version of Ontology Builder made this backup. Upgrade to restore it.")
    executor.migrate(migrations)
    return executor.loader.project_state(migrations).apps


@transaction.atomic
def _load(archive: zipfile.ZipFile, registry: Apps, manifest: dict[str, Any]) -> None:
    saved = _saved_models(registry)
    with connection.cursor() as cursor:
        # Even an unused workspace may hold its starter model and some settings.
        for model in saved:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for model in saved:
            label = model._meta.label
            columns = manifest["tables"][label]
            with archive.open(f"{label}.jsonl") as member:
                for batch in batches(_read_rows(member, model, columns), BATCH):
                    insert_rows(model, columns, batch)
            # Format 1 did not count its rows.
            if "rows" in manifest and (size := model._base_manager.count()) != manifest["rows"][label]:
                raise ValueError(f"{label} has {size:,} of its {manifest['rows'][label]:,} rows")
        for statement in connection.ops.sequence_reset_sql(no_style(), saved):
            cursor.execute(statement)


def _read_rows(lines: Iterable[bytes], model: type[models.Model], columns: Sequence[str]) -> Iterator[list[Any]]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    parsers = [(at, fields[name].to_python) for at, name in enumerate(columns) if not _is_json(fields[name])]
    is_postgresql = connection.vendor == "postgresql"
    for line in lines:
        # SQLite can store a NUL in text, and PostgreSQL cannot.
        row = json.loads(ESCAPED_NUL.sub(rb"\1\\ufffd", line) if is_postgresql and b"\\u0000" in line else line)
        for at, parse in parsers:
            row[at] = parse(row[at])
        yield row


def _is_json(field: models.Field) -> bool:
    return isinstance(field, models.JSONField) or is_plain(field)
