"""The pages on which anyone reads the ontology: questions, search, the tree, terms and triples."""
