"""Plumbing that knows nothing of ontologies: errors, files, tables, locks and bulk SQL."""
