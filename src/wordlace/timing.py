"""Time limits, as callers give them and as kernels take them."""

from contextvars import ContextVar

from wordlace import _native
from wordlace.errors import InputError, OutOfTimeError, quoted


def check_timeout(timeout: float | None) -> float:
    """The seconds that a time limit allows, which are infinite if there is none."""
    if timeout is None:
        return float("inf")
    if not timeout >= 0:
        raise InputError(f"a time limit is a number of seconds, 0 or more, not {quoted(timeout)}.")
    return timeout


def deadline_after(timeout: float | None) -> _native.Deadline:
    """A deadline `timeout` seconds from now, or at the Cancellation in force."""
    deadline = _native.Deadline(check_timeout(timeout))
    if cancellation := _in_force.get():
        cancellation._deadlines.append(deadline)
        if cancellation.is_cancelled:
            deadline.cancel()
    return deadline


def check_cancelled() -> None:
    """For long work that has no deadline of its own: raise OutOfTimeError if it is cancelled."""
    if (cancellation := _in_force.get()) and cancellation.is_cancelled:
        raise OutOfTimeError


class Cancellation:
    """Lets another thread end the searches of a `with` block, as if their time had run out."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self._deadlines: list[_native.Deadline] = []

    def cancel(self) -> None:
        """End those that are running, and any that are yet to start."""
        self.is_cancelled = True
        for deadline in self._deadlines:
            deadline.cancel()

    def __enter__(self) -> None:
        self._token = _in_force.set(self)

    def __exit__(self, *_error: object) -> None:
        _in_force.reset(self._token)


_in_force: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)
