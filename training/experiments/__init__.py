"""Both papers' experiments, on the labelled leads."""
