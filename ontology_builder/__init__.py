"""The product as people run it: services, and the commands, pages, jobs and Python calls that use them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontology_builder.library import Fact, Triple, UserError, Workspace, extract, extract_many

__all__ = ["Fact", "Triple", "UserError", "Workspace", "extract", "extract_many"]


def __getattr__(name: str) -> Any:
    # Imported late, to keep commands quick to start.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("ontology_builder.library"), name)
