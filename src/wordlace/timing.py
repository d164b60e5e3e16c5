"""Turns timeouts into the deadlines that kernels poll, and supports cooperative cancellation."""

from contextvars import ContextVar

from wordlace import _native
from wordlace.errors import InputError, OutOfTimeError, quoted


def check_timeout(timeout: float | None) -> float:
    """Return `timeout` in seconds, or infinity for None. Raises InputError if it is negative."""
    if timeout is None:
        return float("inf")
    if not timeout >= 0:
        raise InputError(f"a time limit is a number of seconds, 0 or more, not {quoted(timeout)}.")
    return timeout


def deadline_after(timeout: float | None) -> _native.Deadline:
    """A deadline that expires after `timeout` seconds, or on the current Cancellation."""
    deadline = _native.Deadline(check_timeout(timeout))
    if cancellation := _current.get():
        cancellation._deadlines.append(deadline)
        if cancellation.is_cancelled:
            deadline.cancel()
    return deadline


def check_deadline(deadline: _native.Deadline) -> None:
    """Raise OutOfTimeError if the deadline has passed."""
    if not deadline.seconds_left:
        raise OutOfTimeError


def check_cancelled() -> None:
    """Raise OutOfTimeError if cancelled. Long loops that have no deadline call this."""
    if (cancellation := _current.get()) and cancellation.is_cancelled:
        raise OutOfTimeError


class Cancellation:
    """Lets another thread stop the searches inside a `with` block, as if they had timed out."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self._deadlines: list[_native.Deadline] = []

    def cancel(self) -> None:
        """Stop the running searches, and any that start later."""
        self.is_cancelled = True
        for deadline in self._deadlines:
            deadline.cancel()

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *_error: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)
