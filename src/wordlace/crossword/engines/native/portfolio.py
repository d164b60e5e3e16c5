"""Finds one fill with a portfolio of two searches, interleaved on each of several seeds.

The arc-consistency search decides most grids before the backjumping search would have built its
trie. On the rest it keeps a small share of the time, for grids that need strong propagation. Turns
are measured in failures (dead ends), so a seed gives the same fill however busy the machine is.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

from wordlace import _native
from wordlace.crossword.engines.native.model import Model
from wordlace.crossword.engines.native.threads import run_in_parallel, thread_seed
from wordlace.crossword.engines.task import Letters

UNLIMITED = 2**63

# The arc-consistency search runs alone for this many failures, and turns are measured in them.
_SOLO_FAILURES, _FAILURES_PER_TURN = 1000, 1000
# The backjumping search meets about this many failures in the time of one of the other's.
_BACKJUMPING_SPEEDUP = 200
# Its turns last this many times as long as the other's.
_BACKJUMPING_TIME_RATIO = 10
_BACKJUMPING_FIRST_RESTART = 3000
_BACKJUMPING_BYTES = 2**29

_Search = _native.ArcConsistencySearch | _native.BackjumpingSearch


class Answer(NamedTuple):
    """A fill; or none, which is a proof if the search `is_decided`."""

    is_decided: bool
    letters: Letters | None = None
    weights: Mapping[str, float] = MappingProxyType({})
    """With a proof, each slot's conflict weight."""

    @property
    def is_unfillable(self) -> bool:
        """Whether there is proved to be no fill."""
        return self.is_decided and self.letters is None


def find_fill(
    model: Model, seconds: float, *, seed: int = 0, threads: int = 1, max_failures: int = UNLIMITED
) -> Answer:
    """One fill. Threads search from different seeds, and the first to decide wins."""
    answers, threads = [], model.threads_that_fit(threads)

    def work(thread: int, deadline: _native.Deadline) -> bool:
        own_seed = thread_seed(seed, thread)
        for search, failures in _turns(model, own_seed, threads, max_failures, deadline):
            is_decided, fill = search.advance(failures, deadline)
            if fill is not None:
                answers.append(Answer(True, model.decode(fill)))
            elif is_decided:
                weights = zip(model.slots, search.weights(), strict=True)
                answers.append(Answer(True, None, dict(weights)))
            if is_decided:
                return True
        return False

    run_in_parallel(threads, seconds, work)
    return answers[0] if answers else Answer(False)


def _turns(
    model: Model, seed: int, threads: int, max_failures: int, deadline: _native.Deadline
) -> Iterator[tuple[_Search, int]]:
    """Which search runs next and for how many failures, up to about the cost of `max_failures`."""
    arc_consistency = _native.ArcConsistencySearch(model.domains, seed)
    solo = min(max_failures, _SOLO_FAILURES) if model.domains.is_grid_like else max_failures
    yield arc_consistency, solo
    if solo == max_failures:
        return
    backjumping = _native.BackjumpingSearch(
        model.domains, seed, _BACKJUMPING_BYTES // threads, _BACKJUMPING_FIRST_RESTART, deadline
    )
    for spent in range(solo, max_failures, _FAILURES_PER_TURN):
        turn = min(_FAILURES_PER_TURN, max_failures - spent)
        yield backjumping, turn * _BACKJUMPING_SPEEDUP
        yield arc_consistency, turn // _BACKJUMPING_TIME_RATIO
