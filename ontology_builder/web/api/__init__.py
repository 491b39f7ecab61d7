"""The JSON API and the SPARQL endpoint. They give a person what the pages would, and no more."""
