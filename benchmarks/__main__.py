"""Runs benchmarks one after another, each in a new process and workspace, and prints Markdown tables."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef run(bench" in path.read_text())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with wikipedia/, gold/ and tools/")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--scale", type=float, default=1.0, help="shrinks the inputs, for a quick trial")
    parser.add_argument("--postgres", default="", metavar="URL", help="a server on which databases may be made")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    if len(arguments.names) == 1:
        _run_here(arguments.names[0], arguments)
        return 0
    options = [f"--scale={arguments.scale}", f"--postgres={arguments.postgres}"]
    line = [sys.executable, "-m", "benchmarks", str(arguments.shared), *options]
    return max(bool(subprocess.run([*line, name]).returncode) for name in arguments.names or NAMES)


def _run_here(name: str, arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="ontology-builder-benchmark-") as folder:
        bench = Bench(arguments.shared.resolve(), arguments.scale, Path(folder), arguments.postgres)
        _set_up_django(bench)
        machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
        print(
            f"\n## {name}\n\n{machine}, scale {bench.scale:g}\n\n| Work | Result | Target | |\n|{' --- |' * 4}",
            flush=True,
        )
        import_module(f"benchmarks.{name}").run(bench)


def _set_up_django(bench: Bench) -> None:
    """The environment is replaced, so that no benchmark can reach the user's own workspace."""
    environment = bench.workspace.environment
    os.environ.clear()
    os.environ.update(environment)

    import django

    django.setup()
    import_module("ontology_builder.services.workspace").prepare()


if __name__ == "__main__":
    sys.exit(main())
