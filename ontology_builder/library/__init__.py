"""The Python API. The caller's process never sets Django up, so it may be a notebook or another Django project."""

from ontology_builder.library.extracting import Fact, extract, extract_many
from ontology_builder.library.workspace import Workspace
from relations.lib.errors import UserError
from relations.values.records import Triple

__all__ = ["Fact", "Triple", "UserError", "Workspace", "extract", "extract_many"]
