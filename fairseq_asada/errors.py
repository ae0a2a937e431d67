"""The error and the warning that commands show to a user as one line."""

import sys
from functools import cache


class UserError(ValueError):
    """Something the user can mend; it is shown as one line that names the cause."""


@cache
def warn_once(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)
