"""Starting one of the product's modules as a process."""

import os
import subprocess
import sys
from collections.abc import Mapping
from typing import Any


def start_module(module: str, *arguments: str, environment: Mapping[str, str] = {}, **options: Any) -> subprocess.Popen:
    """With this process's import path, so that no file in the current folder can stand in for a module."""
    path = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    line = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(line, env={**os.environ, **path, **environment}, **options)
