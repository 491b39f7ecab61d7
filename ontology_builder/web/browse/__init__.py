"""The pages on which anyone reads the ontology: search, the tree, terms and triples."""
