"""MediaWiki: its API, its dumps and its wikitext."""
