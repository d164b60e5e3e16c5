"""CaDiCaL, made to heed a deadline and Ctrl-C.

Through python-sat it cannot be interrupted, and it holds the GIL. So it runs for a few conflicts
at a time, and keeps what it has learned. Counting conflicts, not seconds, makes a run repeatable.
"""

import math
from collections.abc import Iterable

import pysolvers
from pysat.solvers import Cadical195

from wordlace import _native
from wordlace.crossword.engines.sat.candidates import check_deadline
from wordlace.crossword.engines.sat.encoding import Clause

# The formulas are large and need few conflicts, so work on the clauses does not repay its time.
# Nor would the budget of conflicts bound it.
_TURNED_OFF = ("inprocessing", "lucky", "walk", "shrink", "chrono", "bumpreason")
# Its stable mode is the one meant for formulas that have a model.
_OPTIONS = dict.fromkeys(_TURNED_OFF, 0) | {"stabilizeonly": 1}
# A conflict costs about as much as there are variables. This is a tenth of a second or so.
_CONFLICTS_TIMES_VARIABLES = 8_000_000
_LEAST_CONFLICTS, _MOST_CONFLICTS = 5, 500
_CLAUSES_A_CHECK = 4096


class Solver:
    """One growing formula. What takes a deadline raises OutOfTimeError."""

    def __init__(self) -> None:
        self._cadical = Cadical195()
        self._cadical.configure(_OPTIONS)

    @property
    def conflicts(self) -> int:
        """How many it has met in all."""
        return int(self._cadical.accum_stats()["conflicts"])

    def add(self, clauses: Iterable[Clause], deadline: _native.Deadline) -> None:
        """Add to the formula."""
        for number, clause in enumerate(clauses):
            if number % _CLAUSES_A_CHECK == 0:
                check_deadline(deadline)
            self._cadical.add_clause(clause)

    def solve(
        self, assumed: list[int], deadline: _native.Deadline, until: float = math.inf
    ) -> bool | None:
        """Whether there is a model, or None if that is still open when `conflicts` is `until`."""
        turn = _CONFLICTS_TIMES_VARIABLES // max(self._cadical.nof_vars(), 1)
        while self.conflicts < until:
            check_deadline(deadline)
            self._cadical.conf_budget(max(_LEAST_CONFLICTS, min(turn, _MOST_CONFLICTS)))
            # On the main thread, `solve_limited` answers SIGINT by a longjmp out of CaDiCaL, which
            # may be inside malloc. The 0 leaves the signal to Python, for the end of the turn.
            if verdict := pysolvers.cadical195_solve_lim(self._cadical.cadical, assumed, 0):
                return bool(verdict > 0)
        return None

    def model(self) -> list[int]:
        """After `solve` said yes, a literal for each variable in order."""
        return pysolvers.cadical195_model(self._cadical.cadical) or []

    def core(self, assumed: list[int]) -> set[int]:
        """After `solve` said no, the assumptions that its proof needs."""
        return set(pysolvers.cadical195_core(self._cadical.cadical, assumed) or ())

    def close(self) -> None:
        """Free the formula."""
        # Its own `delete` forgets the solver only afterwards, so Ctrl-C would have it freed twice.
        handle, self._cadical.cadical = self._cadical.cadical, None
        if handle:
            pysolvers.cadical195_del(handle, None)
