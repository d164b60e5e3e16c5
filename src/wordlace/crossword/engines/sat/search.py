"""Fills a crossword with CaDiCaL.

The first formula has only each slot's most promising words: it is quick to write and to search, and
most grids have a fill in it. When it has none, or yields none for long, the next has more.
Few pairs of slots ever clash, so a pair gets its clauses on repeats only once a model breaks them.
"""

import math
import random
from collections.abc import Generator, Iterable
from contextlib import suppress

from wordlace import _native
from wordlace.crossword.engines.base import Engine
from wordlace.crossword.engines.sat.candidates import Candidates, find_candidates
from wordlace.crossword.engines.sat.encoding import Encoding
from wordlace.crossword.engines.sat.narrowing import narrowed
from wordlace.crossword.engines.sat.repeats import clashes, runs_of
from wordlace.crossword.engines.sat.solver import Solver
from wordlace.crossword.engines.task import Letters, Task
from wordlace.errors import OutOfTimeError
from wordlace.timing import deadline_after

_FIRST_WORDS_A_SLOT = 1500
# A search that has gone this long is mostly stuck, where one in a new order may end at once.
_CONFLICTS_BEFORE_GROWING = 1000
_GROWTH_IF_STUCK, _GROWTH_IF_EXHAUSTED = 1.3, 3
# The verdict is in hand, so explaining it may take only so long.
_SECONDS_TO_SHRINK, _CONFLICTS_A_TRIAL = 3.0, 2000


class SatSearch(Engine):
    """The fills of one task."""

    def __init__(self, task: Task) -> None:
        self._task, self._runs = task, runs_of(task)
        self._solver = Solver()
        self._encoding: Encoding
        self._core = set(task.slots)

    def fills(self, deadline: _native.Deadline, seed: int, limit: int | None) -> Generator[Letters]:
        """Every fill once. It raises OutOfTimeError."""
        candidates = find_candidates(self._task, seed, deadline)
        chance, most = random.Random(seed), _FIRST_WORDS_A_SLOT
        found: list[str] = []
        while True:
            cut = {name for name, words in candidates.words.items() if len(words) > most}
            self._encode(narrowed(candidates, most, chance, deadline), deadline)
            earlier = (dict(zip(candidates.letters, text, strict=True)) for text in found)
            self._solver.add(map(self._encoding.exclude, earlier), deadline)
            patience = _CONFLICTS_BEFORE_GROWING if cut else math.inf
            while isinstance(answer := self._solve(self._task.slots, deadline, patience), dict):
                self._solver.add([self._encoding.exclude(answer)], deadline)
                if cut:
                    found.append("".join([answer[cell] for cell in candidates.letters]))
                yield answer
            if answer is not None and not answer & cut:  # More words would not undo this proof.
                self._core = answer
                return
            most = math.ceil(most * (_GROWTH_IF_STUCK if answer is None else _GROWTH_IF_EXHAUSTED))

    def count(self, deadline: _native.Deadline) -> tuple[bool, int]:
        """Whether the count is complete, and the fills counted, one by one."""
        found = 0
        with suppress(OutOfTimeError):
            for _ in self.fills(deadline, seed=0, limit=None):
                found += 1
            return True, found
        return False, found

    def conflict(self, deadline: _native.Deadline) -> set[str]:
        """The core of the proof, less each slot that it is soon proved to fail without."""
        soon = deadline_after(min(deadline.seconds_left, _SECONDS_TO_SHRINK))
        with suppress(OutOfTimeError):
            for name in self._task.slots:
                if name in self._core:
                    others = sorted(self._core - {name})
                    if isinstance(answer := self._solve(others, soon, _CONFLICTS_A_TRIAL), set):
                        self._core = answer
        return self._core

    def close(self) -> None:
        """Free the formula."""
        self._solver.close()

    def _encode(self, candidates: Candidates, deadline: _native.Deadline) -> None:
        """Start a new formula."""
        self._solver.close()
        self._solver, self._encoding = Solver(), Encoding(candidates)
        self._solver.add(self._encoding.cells(), deadline)
        for name, words in candidates.words.items():
            self._solver.add(self._encoding.slot(name, words), deadline)

    def _solve(
        self, slots: Iterable[str], deadline: _native.Deadline, patience: float
    ) -> Letters | set[str] | None:
        """A fill of the slots, or a core of them, or None after `patience` conflicts."""
        solver, encoding = self._solver, self._encoding
        switches = {name: encoding.switches[name] for name in slots}
        assumed, until = list(switches.values()), solver.conflicts + patience
        runs = [run for run in self._runs if run.slot in switches]
        while verdict := solver.solve(assumed, deadline, until):
            letters = encoding.read(solver.model())
            if not (pairs := clashes(runs, letters)):
                return letters
            for pair in pairs:
                solver.add(encoding.differ(*pair), deadline)
        if verdict is None:
            return None
        core = solver.core(assumed)
        return {name for name, switch in switches.items() if switch in core}
