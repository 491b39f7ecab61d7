"""What reads a claim in a sentence: the tagger, the patterns and candidate files."""
