"""The pages for sources, patterns and jobs."""
