"""From mentions to terms, and from evidence to triples."""
