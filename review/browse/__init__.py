"""Read-only views of the ontology: search, the class tree, terms and triples."""
