"""What admins change in the ontology, and the history that lets them undo it."""
