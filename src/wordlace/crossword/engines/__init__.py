"""The engines that fill crosswords. base.py has their interface, and selection.py opens one."""

from wordlace import _native
from wordlace.errors import OutOfTimeError


def check_deadline(deadline: _native.Deadline) -> None:
    """Raise OutOfTimeError if the deadline has passed."""
    if not deadline.seconds_left:
        raise OutOfTimeError
