"""Jobs. Their state is in the database, and the same code runs them in a command, the server's child or a worker."""
