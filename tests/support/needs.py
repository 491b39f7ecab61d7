"""Skips a test, naming what is missing. CI installs everything, so there the test fails instead."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("ONTOLOGY_BUILDER_NO_SKIPS") else pytest.skip)(f"needs {what}")
    return present


def need_program(name):
    return need(shutil.which(name), f"{name} on PATH")


def need_owl_api():
    need_program("java")
    need(Path("/usr/share/java/owlapi-api.jar").exists(), "Debian's libowlapi-java")
