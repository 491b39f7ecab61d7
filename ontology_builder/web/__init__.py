"""The pages for sources and jobs, and the health check."""
