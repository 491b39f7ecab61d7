"""Writes OWL, plain triples, SKOS and tables."""
