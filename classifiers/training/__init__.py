"""How the starter model is made from labelled leads. Scoring needs none of this."""
