"""The one exception that the commands show without a traceback."""


class UserError(ValueError):
    """Something the user can mend; the message names the cause."""
