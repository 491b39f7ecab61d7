"""English: sentences, spelling, inflection, WordNet, and parsed text."""
