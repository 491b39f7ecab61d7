"""The review queue: which cards a person is dealt, and what their keys do."""
