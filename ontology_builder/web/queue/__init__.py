"""The pages for reviewing, agreement and adjudication."""
