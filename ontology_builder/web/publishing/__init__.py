"""The pages for exports, releases and imported ontologies."""
