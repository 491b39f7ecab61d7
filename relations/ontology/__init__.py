"""From evidence to terms and triples."""
