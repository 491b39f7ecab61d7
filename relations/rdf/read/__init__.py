"""Reads an existing OWL or SKOS ontology: its terms keep their IRIs, and its facts are not asked again."""
