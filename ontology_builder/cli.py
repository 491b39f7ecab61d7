"""The `ontology-builder` command: picks a subcommand, opens the workspace and reports errors."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from ontology_builder.commands import COMMANDS
from relations.lib.errors import UserError
from relations.lib.files import is_text


def main(argv: Sequence[str] | None = None) -> int:
    name, *rest = _command_line(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as standard error has it
    try:
        _run(name, rest)
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 0


def _command_line(argv: Sequence[str]) -> Sequence[str]:
    parser = argparse.ArgumentParser(
        prog="ontology-builder", description="Builds a reviewed OWL ontology from Wikipedia IT pages."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(argv[:1] or ["--help"])
    return argv


def _run(name: str, argv: Sequence[str]) -> None:
    # Imported late: Django takes longer to load than `--help` may.
    from ontology_builder import environment

    if name == "demo":
        environment.use_demo_workspace()
    environment.set_up_django()
    from ontology_builder.services import workspace

    command = import_module(f"ontology_builder.commands.{name.replace('-', '_')}")
    parser = argparse.ArgumentParser(prog=f"ontology-builder {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    arguments = parser.parse_args(argv)
    _refuse_undecodable(arguments)
    with workspace.errors_explained():
        workspace.prepare()
        command.run(arguments)
        sys.stdout.flush()


def _refuse_undecodable(arguments: argparse.Namespace) -> None:
    """A file may have any name. Other words may be stored, so they must be text."""
    for name, given in vars(arguments).items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, str) and not is_text(value) and not (name == "sources" and Path(value).exists()):
                raise UserError(f"The argument {value} is not UTF-8.")
