"""Votes, the gate, the history, and bringing triples up to date."""
