"""Scores, and what they can be trusted for."""
