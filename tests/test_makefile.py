"""Which Python `make` takes. Stand-ins report another system, and say when they are asked for an environment."""

import os
import subprocess
import sys

import pytest

from tests.support.needs import ROOT, need_program

STAND_IN = """#!{real}
import platform, sys
platform.python_version_tuple = lambda: ({version!r} + ".0").split(".")
platform.system, platform.release, platform.machine = (lambda part=part: part for part in {system!r}.split()[:3])
platform.libc_ver = lambda: tuple({system!r}.split()[3:]) or ("", "")
exec(sys.argv[2]) if sys.argv[1] == "-c" else sys.exit("Chose {version}")
"""
LINUX = "Linux 6.1.0 x86_64 glibc 2.36"
INTEL_MAC, MACOS_13, MACOS_14 = "Darwin 24.1.0 x86_64", "Darwin 22.6.0 arm64", "Darwin 23.0.0 arm64"


@pytest.mark.parametrize(
    "system, versions, said",
    [
        (LINUX, ["3.11", "3.13"], "Chose 3.11"),
        (LINUX, ["3.14"], "Chose 3.14"),
        (LINUX, ["3.15", "3.12"], "Chose 3.12"),
        (LINUX, ["3.15"], "needs Python 3.11 to 3.14, not 3.15"),
        (LINUX, ["3.9", "3.10"], "needs Python 3.11 to 3.14, not 3.9"),
        ("Linux 3.10.0 x86_64 glibc 2.17", ["3.12"], "glibc 2.28 or later"),
        ("Linux 6.1.0 x86_64", ["3.12"], "glibc 2.28 or later"),
        (MACOS_14, ["3.14"], "Chose 3.14"),
        (MACOS_13, ["3.14"], "needs Python 3.11 to 3.13, not 3.14"),
        (INTEL_MAC, ["3.14"], "needs Python 3.11 to 3.13, not 3.14"),
        (INTEL_MAC, ["3.14", "3.13"], "Chose 3.13"),
        ("Darwin 21.6.0 arm64", ["3.12"], "macOS 13 or later"),
    ],
)
def test_make_takes_the_first_supported_python_or_says_what_is_needed(tmp_path, system, versions, said):
    pythons = [tmp_path / f"python{version}" for version in versions]
    for python, version in zip(pythons, versions, strict=True):
        python.write_text(STAND_IN.format(real=sys.executable, version=version, system=system))
        python.chmod(0o755)
    line = [need_program("make"), "install", f"VENV={tmp_path / 'venv'}", f"PYTHON={' '.join(map(str, pythons))}"]
    made = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, env={"PATH": os.environ["PATH"]})
    assert said in made.stderr.splitlines()[0]
    assert "pip install" not in made.stdout
