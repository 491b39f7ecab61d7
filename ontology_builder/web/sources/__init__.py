"""The pages for sources, relations, patterns and jobs."""
