"""The steps of a build: documents are read and stored, then extracted in parallel, then settled."""
