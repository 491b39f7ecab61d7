"""The web UI: views, forms and middleware."""
