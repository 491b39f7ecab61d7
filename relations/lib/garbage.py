import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Millions of short-lived tuples would set it off again and again, to find nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
