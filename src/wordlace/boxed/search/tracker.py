"""The state of an anytime search: its incumbent solution, its lower bound and its clock."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from wordlace import _native
from wordlace.boxed.problem import Chain
from wordlace.timing import check_timeout, deadline_after


@dataclass(frozen=True, kw_only=True)
class Step:
    """One event of a search, as passed to the `trace` callback of `solve`."""

    kind: Literal["expand", "found", "bound"]
    """A state is expanded, a better solution is found, or the lower bound rises."""
    chain: Chain
    missing: str
    """The letters that the chain has yet to use."""
    bound: int
    """A lower bound on the cost of any solution or, for "expand", of any that extends the chain."""


class SearchLimitError(Exception):
    """A search reached a resource limit. The message names it, and is empty for the time limit."""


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
        return time.monotonic() - self._started

    @property
    def seconds_left(self) -> float:
        """The time until the limit, which may be infinite."""
        return max(0.0, self._limit - self.seconds)

    def check_time(self) -> None:
        if time.monotonic() - self._started >= self._limit:
            raise SearchLimitError

    def deadline(self) -> _native.Deadline:
        """Return the same time limit in the form that the native kernels take."""
        return deadline_after(self.seconds_left)

    def set_best(self, chain: Chain) -> None:
        if self.trace and chain != self.best:
            self.trace(Step(kind="found", chain=chain, missing="", bound=self.lower_bound))
        self.best = chain

    def raise_lower_bound(self, bound: int) -> None:
        if bound > self.lower_bound:
            self.lower_bound = bound
            if self.trace:
                self.trace(Step(kind="bound", chain=(), missing="", bound=bound))
