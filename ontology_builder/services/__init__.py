"""The operations that span packages. Each is written once, and returns data for its caller to word."""
