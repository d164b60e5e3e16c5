"""How long work tells its caller where it has got to."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What every `progress` callback hears."""

    text: str
    """What is going on, fit to show."""
    share: float | None = None
    """How much of it is done, from 0 to 1, if that is known."""
    count: int | None = None
    """The fills or clues so far, if the work counts any."""


Report = Callable[[Progress], None]
