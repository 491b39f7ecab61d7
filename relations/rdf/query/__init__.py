"""SPARQL over the plain form of the ontology or a release."""
