"""People's part: their verdicts, and the audit, queue and curation that collect them."""
