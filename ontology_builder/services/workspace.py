"""Brings a workspace to the state that every command expects."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from relations.lib.errors import UserError
from relations.lib.locks import lock


def prepare() -> None:
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
        raise UserError("A newer version of Ontology Builder has used this workspace. Upgrade to open it.")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        # A server and its workers often start together.
        with lock("migration"):
            # fake_initial: a kill can fall between making the first tables and recording that they were made.
            call_command("migrate", verbosity=0, skip_checks=True, fake_initial=True)


@contextmanager
def failures_explained() -> Iterator[None]:
    """A database that is away, full or damaged is the operator's to mend. Its other errors are bugs."""
    try:
        yield
    except DatabaseError as error:
        if type(error) not in (DatabaseError, OperationalError):
            raise
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"Cannot use the database {connection.settings_dict['NAME']}: {reason}") from None
