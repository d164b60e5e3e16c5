"""An incremental SAT solver (CaDiCaL, through python-sat) that honours deadlines and Ctrl-C.

python-sat holds the GIL while CaDiCaL runs, and cannot interrupt it. So each call has a small
conflict budget, and learned clauses carry over. A budget in conflicts keeps a run deterministic.

Solving and freeing happen on a background thread, which Ctrl-C never reaches. On the main thread,
python-sat answers SIGINT with a longjmp out of CaDiCaL, perhaps from inside malloc, and a
KeyboardInterrupt inside its `delete` makes it free the solver twice.
"""

import math
import threading
from collections.abc import Iterable
from queue import SimpleQueue

from pysat.solvers import Cadical195

from wordlace import _native
from wordlace.crossword.engines.sat.encoding import Clause
from wordlace.timing import check_deadline

# The formulas are large and need few conflicts, so these techniques cost more than they save.
# The conflict budget would not bound their time either.
_DISABLED = ("inprocessing", "lucky", "walk", "shrink", "chrono", "bumpreason")
# Stable mode is the one meant for satisfiable formulas.
_OPTIONS = dict.fromkeys(_DISABLED, 0) | {"stabilizeonly": 1}
# A conflict's cost grows with the number of variables. This makes a call take about 0.1 s.
_BUDGET_TIMES_VARIABLES = 8_000_000
_MIN_BUDGET, _MAX_BUDGET = 5, 500
_CLAUSES_PER_CLOCK_CHECK = 4096


class Solver:
    """One growing formula, which must be closed. A missed deadline raises OutOfTimeError."""

    def __init__(self) -> None:
        self._cadical = Cadical195()
        self._cadical.configure(_OPTIONS)
        # Unlike a Future, a SimpleQueue has no lock that Ctrl-C could leave held.
        self._requests: SimpleQueue[list[int] | None] = SimpleQueue()
        self._replies: SimpleQueue[bool | Exception | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="cadical", daemon=True).start()

    @property
    def conflicts(self) -> int:
        """The number of conflicts in all calls so far."""
        return int(self._cadical.accum_stats()["conflicts"])

    def add(self, clauses: Iterable[Clause], deadline: _native.Deadline) -> None:
        for number, clause in enumerate(clauses):
            if number % _CLAUSES_PER_CLOCK_CHECK == 0:
                check_deadline(deadline)
            self._cadical.add_clause(clause)

    def solve(
        self, assumptions: list[int], deadline: _native.Deadline, conflict_limit: float = math.inf
    ) -> bool | None:
        """Whether the formula is satisfiable, or None once `conflicts` reaches the limit."""
        budget = _BUDGET_TIMES_VARIABLES // max(self._cadical.nof_vars(), 1)
        while self.conflicts < conflict_limit:
            check_deadline(deadline)
            self._cadical.conf_budget(max(_MIN_BUDGET, min(budget, _MAX_BUDGET)))
            self._requests.put(assumptions)
            if isinstance(reply := self._replies.get(), Exception):
                raise reply
            if reply is not None:
                return reply
        return None

    def model(self) -> list[int]:
        """After `solve` returned True, a literal for each variable in order."""
        return self._cadical.get_model() or []

    def core(self) -> set[int]:
        """After `solve` returned False, the assumptions that its proof needs."""
        return set(self._cadical.get_core() or ())

    def close(self) -> None:
        """Tell the thread to free the formula and end, after any call that is still running."""
        self._requests.put(None)

    def _serve(self) -> None:
        with self._cadical:
            for assumptions in iter(self._requests.get, None):
                try:
                    self._replies.put(self._cadical.solve_limited(assumptions))
                except Exception as error:
                    self._replies.put(error)
