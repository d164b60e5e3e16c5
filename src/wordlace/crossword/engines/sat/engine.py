"""The Engine interface over a CDCL SAT solver, with iterative widening and lazy clauses.

The first formula has only each slot's best words, so it is quick to write and to search, and most
grids have a fill in it. If it is unsatisfiable or the search stalls, the next has more words.
The clauses against repeats are added only when a model violates them. Fills are enumerated with
blocking clauses, and an unsatisfiable core is shrunk by deleting one slot at a time.
"""

import math
import random
from collections.abc import Generator, Iterable
from contextlib import ExitStack, closing, suppress

from wordlace import _native
from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.sat.candidates import Candidates, find_candidates
from wordlace.crossword.engines.sat.encoding import Encoding
from wordlace.crossword.engines.sat.repeats import runs_of, violated_pairs
from wordlace.crossword.engines.sat.restriction import restrict
from wordlace.crossword.engines.sat.solver import Solver
from wordlace.crossword.engines.task import Letters, Task
from wordlace.errors import OutOfTimeError
from wordlace.timing import deadline_after

_INITIAL_WORDS_PER_SLOT = 1500
# A search this long has usually stalled, and a restart in a new order may succeed at once.
_CONFLICTS_BEFORE_WIDENING = 1000
_GROWTH_IF_STALLED, _GROWTH_IF_UNSATISFIABLE = 1.3, 3
# Shrinking the core only improves the message, so it gets little time.
_SECONDS_TO_SHRINK, _CONFLICTS_PER_DELETION = 3.0, 2000


class SatEngine(Engine):
    """Fills one task with CaDiCaL. It holds one formula at a time."""

    def __init__(self, task: Task) -> None:
        self._task, self._runs = task, runs_of(task)
        self._cleanup = ExitStack()
        self._core = set(task.slots)

    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        candidates = find_candidates(self._task, seed, deadline)
        rng, width = random.Random(seed), _INITIAL_WORDS_PER_SLOT
        found: list[str] = []
        while True:
            truncated = {name for name, words in candidates.words.items() if len(words) > width}
            self._new_formula(restrict(candidates, width, rng, deadline), deadline)
            earlier = (dict(zip(candidates.letters, text, strict=True)) for text in found)
            self._solver.add(map(self._encoding.blocking_clause, earlier), deadline)
            budget = _CONFLICTS_BEFORE_WIDENING if truncated else math.inf
            while isinstance(answer := self._solve(self._task.slots, deadline, budget), dict):
                self._solver.add([self._encoding.blocking_clause(answer)], deadline)
                if truncated:
                    found.append("".join([answer[cell] for cell in candidates.letters]))
                yield answer
            if answer is not None and not answer & truncated:  # More words would not help.
                self._core = answer
                return
            growth = _GROWTH_IF_STALLED if answer is None else _GROWTH_IF_UNSATISFIABLE
            width = math.ceil(width * growth)

    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        found = 0
        with suppress(OutOfTimeError):
            for _ in self.fills(deadline, seed=0, limit=None):
                found += 1
            return True, found
        return False, found

    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """The solver's core, without each slot that a short search proves unnecessary."""
        soon = deadline_after(min(deadline.seconds_left, _SECONDS_TO_SHRINK))
        with suppress(OutOfTimeError):
            for name in self._task.slots:
                if name in self._core:
                    answer = self._solve(sorted(self._core - {name}), soon, _CONFLICTS_PER_DELETION)
                    if isinstance(answer, set):
                        self._core = answer
        return self._core

    def close(self) -> None:
        self._cleanup.close()

    def _new_formula(self, candidates: Candidates, deadline: _native.Deadline) -> None:
        self.close()
        self._encoding = Encoding(candidates)
        self._solver = self._cleanup.enter_context(closing(Solver()))
        self._solver.add(self._encoding.cell_clauses(), deadline)
        for name, words in candidates.words.items():
            self._solver.add(self._encoding.slot_clauses(name, words), deadline)

    def _solve(
        self, slots: Iterable[str], deadline: _native.Deadline, budget: float
    ) -> Letters | set[str] | None:
        """A fill of the slots, an unsatisfiable core of them, or None after `budget` conflicts."""
        solver, encoding = self._solver, self._encoding
        selectors = {name: encoding.selectors[name] for name in slots}
        assumptions, conflict_limit = list(selectors.values()), solver.conflicts + budget
        runs = [run for run in self._runs if run.slot in selectors]
        while is_satisfiable := solver.solve(assumptions, deadline, conflict_limit):
            letters = encoding.decode(solver.model())
            if not (pairs := violated_pairs(runs, letters)):
                return letters
            for pair in pairs:
                solver.add(encoding.disequality_clauses(*pair), deadline)
        if is_satisfiable is None:
            return None
        core = solver.core()
        return {name for name, selector in selectors.items() if selector in core}
