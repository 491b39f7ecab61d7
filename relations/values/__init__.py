"""The plain data that crosses between packages and processes."""
