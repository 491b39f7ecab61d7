"""Importing this sets Django up, on the workspace that `ONTOLOGY_BUILDER_HOME` names."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ontology_builder.settings")
django.setup()
