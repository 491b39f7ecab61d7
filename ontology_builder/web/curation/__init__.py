"""The pages on which admins change the ontology."""
