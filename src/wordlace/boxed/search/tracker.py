"""What a search has found and proved so far, so that there is an answer whenever it stops."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from wordlace import _native
from wordlace.boxed.problem import Chain
from wordlace.timing import check_timeout, deadline_after


@dataclass(frozen=True, kw_only=True)
class Step:
    """One event of a search, for a trace."""

    kind: Literal["expand", "found", "bound"]
    """A state is expanded, a better solution is found, or the lower bound rises."""
    chain: Chain
    missing: str
    """The letters that the chain has yet to use."""
    bound: int
    """No solution is shorter; for "expand", none that starts with the chain."""


class GaveUpError(Exception):
    """A search stops short. The message says at which limit, unless it is that of time."""


class Tracker:
    """The best solution so far, the lower bound, the work done and the time left."""

    def __init__(self, timeout: float | None, trace: Callable[[Step], None] | None = None) -> None:
        self.trace = trace
        self.best: Chain = ()
        self.lower_bound = 0
        self.unsolvable = False
        self.ties_settled = False
        self.expanded = 0
        self.caveat: str | None = None
        self._started = time.monotonic()
        self._limit = check_timeout(timeout)

    @property
    def seconds(self) -> float:
        """The time taken so far."""
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        """The time until the limit, which may be infinite."""
        return max(0.0, self._limit - self.seconds)

    def check_time(self) -> None:
        """Give up if no time is left."""
        if time.monotonic() - self._started >= self._limit:
            raise GaveUpError

    def deadline(self) -> _native.Deadline:
        """The same limit, for a kernel."""
        return deadline_after(self.seconds_left)

    def take(self, chain: Chain) -> None:
        """Make `chain` the best solution."""
        if self.trace and chain != self.best:
            self.trace(Step(kind="found", chain=chain, missing="", bound=self.lower_bound))
        self.best = chain

    def at_least(self, bound: int) -> None:
        """Record the proof that no solution costs less than `bound`."""
        if bound > self.lower_bound:
            self.lower_bound = bound
            if self.trace:
                self.trace(Step(kind="bound", chain=(), missing="", bound=bound))
