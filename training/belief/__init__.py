"""Trains the second MaxEnt, which scores triples."""
