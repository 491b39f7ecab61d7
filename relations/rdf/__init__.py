"""The ontology as files: imports, exports and releases."""
