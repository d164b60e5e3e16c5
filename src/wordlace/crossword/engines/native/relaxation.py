"""Proves a grid unfillable by exhausting a relaxation: the region round its worst conflicts.

A stack of long entries often has no fill even on its own. The enumerator shows that several times
as fast as a backjumping search, as long as it is kept to the stack. The region starts as one slot,
and gains another whenever it proves to have a fill. What had no fill before still has none, so the
search goes on from where it was.
"""

from collections.abc import Mapping
from dataclasses import replace

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.work_queue import Subproblem
from wordlace.crossword.engines.task import Task
from wordlace.crossword.problem import OUTSIDE

# A region that needs more has loosely joined parts, in which the enumerator would thrash.
_MAX_CHOSEN_SLOTS = 12


class RelaxationSearch:
    """It serves one thread. `weights` names the slots to use, which must be grid-like."""

    def __init__(self, task: Task, weights: Mapping[str, float], max_bytes: int) -> None:
        self._task = replace(task, slots={name: task.slots[name] for name in weights})
        self._weights, self._max_bytes = weights, max_bytes
        self._enumerator: _native.Enumerator | None = None
        self._region: set[int] = set()
        self._chosen = 0
        self._pending: list[Subproblem] = [{}]
        self.has_given_up = False
        self._grow()

    @property
    def weights(self) -> dict[str, float]:
        """The conflict weights of the slots that the relaxation has."""
        return {name: self._weights[name] for name in self._model.slots}

    def refute(self, max_nodes: int, deadline: _native.Deadline) -> bool:
        """Search for about so many nodes more. True if the region is proved to have no fill."""
        while max_nodes > 0 and not self.has_given_up:
            if not self._pending or not self._model.domains.is_consistent:
                return True
            if self._enumerator is None:
                domains = self._model.domains
                self._enumerator = _native.Enumerator.make(domains, self._max_bytes, deadline)
            subproblem = self._model.encode(self._pending[-1].items())
            found, rest, nodes = self._enumerator.count(subproblem, max_nodes, deadline)
            max_nodes -= 1 + nodes
            if found:
                self._grow()
            else:
                self._pending[-1:] = self._model.decode_subproblems(rest[::-1])
            if deadline.missed:
                break
        return False

    def _grow(self) -> None:
        """Add the heaviest slot that crosses the region, or crosses a slot that does."""
        slots = {name: set(cells) - {OUTSIDE} for name, cells in self._task.slots.items()}
        reach = {cell for cells in slots.values() if cells & self._region for cell in cells}
        near = [name for name, cells in slots.items() if cells & reach and cells - self._region]
        candidates = near if self._chosen else slots
        self.has_given_up = not candidates or self._chosen == _MAX_CHOSEN_SLOTS
        if self.has_given_up:
            return
        self._region |= slots[max(candidates, key=self._weights.__getitem__)]
        self._chosen += 1
        self._model, self._enumerator = Model(self._relaxed_task()), None

    def _relaxed_task(self) -> Task:
        """The slots that cross the region. Beyond it, they keep only the letters that are given."""
        task, region = self._task, self._region
        kept = region | {cell for cell, letters in enumerate(task.allowed) if len(letters) == 1}
        slots = {
            name: tuple(cell if cell in kept else OUTSIDE for cell in cells)
            for name, cells in task.slots.items()
            if not region.isdisjoint(cells)
        }
        return replace(task, slots=slots)
