#!/usr/bin/env python3
"""Runs the product's commands, and Django's own for any other name."""

import os
import sys

from ontology_builder import cli
from ontology_builder.commands import COMMANDS

if __name__ == "__main__":
    if len(sys.argv) > 1 and sys.argv[1] in COMMANDS:
        sys.exit(cli.main())
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ontology_builder.settings")
    execute_from_command_line()
