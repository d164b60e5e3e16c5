"""The type of the callback through which long-running functions report progress."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A progress update, which is the argument of every `progress` callback."""

    text: str
    """A description of the current step, to show to a user."""
    share: float | None = None
    """The fraction that is done, from 0 to 1, or None if unknown."""
    count: int | None = None
    """The number of fills or clues so far, or None if the work counts neither."""


ProgressCallback = Callable[[Progress], None]
