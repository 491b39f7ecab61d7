"""Trains the tagger. See docs/tagger.md."""
