"""How the starter MaxEnt is made from labelled leads."""
