"""Keeps the best few designs that a search offers, from any thread, without near duplicates."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from wordlace.crossword.grid import Grid

# A mini has only a few patterns, so two with the same one may still count as different.
_MAX_MINI_SLOTS = 16


class Candidate(NamedTuple):
    """A filled grid, and its place in the order of merit."""

    cost: tuple[float, ...]
    """The least is the best."""
    grid: Grid
    scores: dict[str, int]
    """By slot, the score of each entry that came from the word list."""


class Ranking:
    """The best `count` candidates so far. `on_entry` is told of each one that gets in.

    No two have the same pattern, unless it is a mini's or that of the user's `drawn` grid.
    """

    def __init__(
        self, count: int, drawn: Grid | None, on_entry: Callable[[Candidate], None]
    ) -> None:
        self.count = count
        self._drawn_slots = drawn.slots if drawn else None
        self.best: tuple[Candidate, ...] = ()
        self._on_entry = on_entry
        self._lock = threading.Lock()

    @property
    def is_full(self) -> bool:
        """Whether a further candidate must displace one."""
        return len(self.best) == self.count

    def offer(self, candidate: Candidate) -> bool:
        """Keep a candidate if it is among the best, and beats all that are like it."""
        with self._lock:
            alike = [other for other in self.best if self._are_alike(candidate, other)]
            rivals = alike or (self.best[-1:] if self.is_full else ())
            if any(other.cost <= candidate.cost for other in rivals):
                return False
            kept = [other for other in self.best if other not in rivals]
            self.best = tuple(sorted([*kept, candidate], key=lambda each: each.cost))
            self._on_entry(candidate)
            return True

    def _are_alike(self, one: Candidate, other: Candidate) -> bool:
        """Whether two share their pattern, or most of the entries that came from the list."""
        slots = one.grid.slots
        may_recur = len(slots) <= _MAX_MINI_SLOTS or slots == self._drawn_slots
        if slots == other.grid.slots and not may_recur:
            return True
        shared = _chosen(one) & _chosen(other)
        return one.grid == other.grid or 2 * len(shared) > len(one.scores)


def _chosen(candidate: Candidate) -> set[str]:
    grid = candidate.grid
    slots = (slot for slot in grid.slots if slot.name in candidate.scores)
    return {"".join(grid[at].letters for at in slot.cells) for slot in slots}
