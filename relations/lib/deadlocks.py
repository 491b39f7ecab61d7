"""PostgreSQL breaks a deadlock by rolling one transaction back. Running that one again then succeeds."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import OperationalError, connection, transaction

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

DEADLOCK_DETECTED = "40P01"
RETRIES = 4


def retried(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For work that is one transaction, or is safe to repeat. Inside a transaction, only its owner can try again."""

    @wraps(work)
    def attempts(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        for _ in range(0 if connection.in_atomic_block else RETRIES):
            try:
                return work(*arguments, **options)
            except OperationalError as error:
                if getattr(error.__cause__, "pgcode", None) != DEADLOCK_DETECTED:
                    raise
        return work(*arguments, **options)

    return attempts


def transactional(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`transaction.atomic`, for writes that meet a build's."""
    return retried(transaction.atomic(work))
