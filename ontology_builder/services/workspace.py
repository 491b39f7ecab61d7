"""Brings a workspace to the state that every command expects."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from relations.lib.errors import UserError
from relations.lib.locks import lock, terms_lock
from relations.terms.describing import describe_outdated


def prepare() -> None:
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise UserError("A newer version of Ontology Builder has used this workspace. Upgrade to open it.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        # A server and its workers often start together.
        with lock("migration"):
            # fake_initial: a kill can fall between making the first tables and recording that they were made.
            call_command("migrate", verbosity=0, skip_checks=True, fake_initial=True)
        # A migration can only mark the terms whose descriptions it outdates.
        with terms_lock():
            describe_outdated()


@contextmanager
def errors_explained() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except Exception as error:
        if explained := explanation_of(error):
            raise UserError(explained) from None
        raise


def explanation_of(error: BaseException) -> str:
    """Empty for a bug. A database or a disk that is away, full or damaged is the operator's to mend."""
    if isinstance(error, UserError):
        return str(error)
    if type(error) in (DatabaseError, OperationalError, sqlite3.DatabaseError, sqlite3.OperationalError):
        reason = str(error).strip().partition("\n")[0]
        return f"Cannot use the database {connection.settings_dict['NAME']}: {reason}"
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
    return ""
