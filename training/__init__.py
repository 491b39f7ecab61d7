"""Rebuilds the shipped models and tables. Users need none of this."""
