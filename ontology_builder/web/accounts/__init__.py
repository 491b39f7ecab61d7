"""The pages for logging in and for the team."""
