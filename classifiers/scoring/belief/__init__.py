"""The second MaxEnt: whether a triple belongs in the ontology, given all that the collection says."""
