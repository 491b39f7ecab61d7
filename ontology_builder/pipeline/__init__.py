"""The steps of a build: pages are read and stored, then extracted in parallel, then settled."""
