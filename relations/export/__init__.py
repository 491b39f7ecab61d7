"""The ontology as files: OWL, plain triples, SKOS and tables, and the releases that freeze it."""
