"""From sources to an ontology: documents, proposers, terms, triples and RDF."""
