"""From a parsed page to the terms that its words name."""
