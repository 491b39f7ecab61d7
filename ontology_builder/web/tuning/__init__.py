"""The dashboard, and the pages for thresholds and models."""
