"""Searches subproblems for one time slice each, and splits off what is left as new ones."""

import contextlib
import math
import time

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.portfolio import UNLIMITED
from wordlace.crossword.engines.native.threads import thread_seed
from wordlace.crossword.engines.native.work_queue import Outcome, Subproblem, WorkQueue
from wordlace.errors import OutOfTimeError

# Subproblems differ a thousandfold in size, so it takes many for threads to end together.
_SUBPROBLEMS_PER_THREAD = 100
# Roughly. The enumerator's slices are measured in nodes, which are exact however short the slice.
_NODES_PER_SECOND = 3_000_000
_FAILURES_PER_CLOCK_CHECK = 1000
# What the arc-consistency search leaves has every cell once for each decision. Past this many, a
# count goes back to an earlier decision.
_MAX_CELLS_LEFT = 100_000
_TRIE_BYTES = 2**30
# A few milliseconds of arc consistency prove many a count of zero.
_FAILURES_BEFORE_COUNTING = 100


class SubproblemSolver:
    """It serves one thread, and keeps its pattern trie from one subproblem to the next.

    That makes later ones several times as fast as the first. `threads` solvers share the memory.
    Setting one up raises OutOfTimeError if it passes a `deadline`.
    """

    def __init__(
        self,
        model: Model,
        threads: int = 1,
        max_bytes: int = UNLIMITED,
        deadline: _native.Deadline | None = None,
    ) -> None:
        deadline = deadline or _native.Deadline(math.inf)
        self._model, domains = model, model.domains
        self._root_letters = domains.letters()
        self._enumerator = (
            _native.Enumerator.make(domains, min(_TRIE_BYTES, max_bytes) // threads, deadline)
            if domains.is_consistent and domains.is_grid_like
            else None
        )

    def split_root(self, queue: WorkQueue, threads: int, deadline: _native.Deadline) -> None:
        """If the count has not begun, split it into enough subproblems for so many threads."""
        if not queue.is_fresh:
            return
        with contextlib.suppress(OutOfTimeError):
            search = _native.ArcConsistencySearch(self._model.domains, 0)
            if search.advance(_FAILURES_BEFORE_COUNTING, deadline) == (True, None):
                queue.complete(queue.claim(), [Outcome(0, [])])
            elif self._enumerator:
                parts = self._enumerator.split(_SUBPROBLEMS_PER_THREAD * threads, deadline)
                queue.complete(queue.claim(), [Outcome(0, self._model.decode_subproblems(parts))])

    def count(self, subproblem: Subproblem, seconds: float, deadline: _native.Deadline) -> Outcome:
        """Count fills for about `seconds`. However short that is, it makes progress."""
        if self._enumerator is None or any(len(letters) != 1 for letters in subproblem.values()):
            search, fills = self._search(subproblem, seconds, deadline)
            again = search.retreat(1 + _MAX_CELLS_LEFT // (1 + len(self._root_letters)))
            return Outcome(len(fills) - again, self._remainder(search))
        assigned = self._model.encode(subproblem.items())
        max_nodes = int(seconds * _NODES_PER_SECOND)
        found, rest, _ = self._enumerator.count(assigned, max_nodes, deadline)
        return Outcome(found, self._model.decode_subproblems(rest))

    def find(
        self,
        subproblem: Subproblem,
        seconds: float,
        deadline: _native.Deadline,
        seed: int = 0,
        limit: int = UNLIMITED,
    ) -> Outcome:
        """List up to `limit` fills for about `seconds`, by the arc-consistency search."""
        search, fills = self._search(subproblem, seconds, deadline, seed, limit)
        return Outcome(len(fills), self._remainder(search), fills)

    def _search(
        self,
        subproblem: Subproblem,
        seconds: float,
        deadline: _native.Deadline,
        seed: int = 0,
        limit: int = UNLIMITED,
    ) -> tuple[_native.ArcConsistencySearch, list[str]]:
        domains = self._model.assuming(subproblem.items()).domains
        search, fills = _native.ArcConsistencySearch(domains, thread_seed(seed)), []
        end = time.monotonic() + seconds
        with contextlib.suppress(OutOfTimeError):
            while (step := search.advance(_FAILURES_PER_CLOCK_CHECK, deadline)) != (True, None):
                if step[1] is not None:
                    fills.append(step[1])
                if len(fills) >= limit or time.monotonic() >= end:
                    break
        return search, fills

    def _remainder(self, search: _native.ArcConsistencySearch) -> list[Subproblem]:
        return list(map(self._changed_cells, search.split_remainder()))

    def _changed_cells(self, part: list[str]) -> Subproblem:
        sets = zip(self._model.cells, part, self._root_letters, strict=True)
        return {cell: letters for cell, letters, at_root in sets if letters != at_root}
