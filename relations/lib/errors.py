class UserError(Exception):
    """A fault in the input or the request. The message is all that the user sees, so it names the cause."""
