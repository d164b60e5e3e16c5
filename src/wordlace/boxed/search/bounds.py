"""Admissible heuristics: lower bounds on the number of words that a state still needs.

They relax the puzzle to a set cover of the missing letters. docs/search-methods.md has proofs.
"""

import functools
import math
from collections.abc import Callable, Iterable, Iterator

from wordlace.boxed.search.masks import MaskIndex, maximal_masks
from wordlace.boxed.search.pacing import timed
from wordlace.boxed.search.space import Mask, Space, State, letters_in

Bound = Callable[[State], int]

# The bound when no word has a missing letter. It exceeds the length of any optimal chain.
INFEASIBLE = 1000
# Far above the LP solver's own tolerances, so that 2.0000001 is never rounded up to 3.
_LP_TOLERANCE = 1e-4
_CACHE_SIZE = 1 << 18


class Bounds:
    """The bounds for one state space. Results are cached by the set of missing letters."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._masks = maximal_masks((move.mask for move in space.moves), space.check_time)
        cached = functools.lru_cache(_CACHE_SIZE)
        self._best_gain = cached(MaskIndex(timed(self._masks, space.check_time)).best_gain)
        self._masks_from = cached(
            lambda last: MaskIndex(move.mask for move in space.moves_from[last])
        )
        self._cover = cached(self._fractional_cover)

    def capacity(self, state: State) -> int:
        """The number of missing letters, divided by the most that any one word adds."""
        return self._capacity_of(self._space.missing(state))

    def last_letter(self, state: State) -> int:
        """Like `capacity`, but the next word must start with the state's last letter."""
        missing = self._space.missing(state)
        if not missing:
            return 0
        next_gain = self._masks_from(state[1]).best_gain(missing)
        return 1 + _ceil_divide(missing.bit_count() - next_gain, self._best_gain(missing))

    def components(self, state: State) -> int:
        """The sum of `capacity` over the connected components of the missing letters."""
        return sum(map(self._capacity_of, self._components(self._space.missing(state))))

    def lp(self, state: State) -> int:
        """The LP relaxation of the set cover of the missing letters, rounded up."""
        return self._cover(self._space.missing(state))

    def combined(self, names: Iterable[str]) -> Bound:
        """Return the maximum of the named bounds, as one function."""
        chosen: list[Bound] = [getattr(self, name.replace("-", "_")) for name in names]
        return lambda state: max([bound(state) for bound in chosen], default=0)

    def _capacity_of(self, letters: Mask) -> int:
        return _ceil_divide(letters.bit_count(), self._best_gain(letters))

    @functools.cached_property
    def _neighbours(self) -> list[Mask]:
        """For each letter, the letters that occur in some word with it."""
        neighbours = [1 << letter for letter in letters_in(self._space.goal)]
        for mask in timed(self._masks, self._space.check_time):
            for letter in letters_in(mask):
                neighbours[letter] |= mask
        return neighbours

    def _components(self, letters: Mask) -> Iterator[Mask]:
        while letters:
            component, frontier = 0, letters & -letters
            while frontier:
                component |= frontier
                for letter in letters_in(frontier):
                    frontier |= self._neighbours[letter]
                frontier &= letters & ~component
            yield component
            letters &= ~component

    def _fractional_cover(self, missing: Mask) -> int:
        """Solve the dual LP: maximize the letters' total weight, with at most 1 in any word."""
        from ortools.linear_solver import pywraplp

        solver = pywraplp.Solver.CreateSolver("GLOP")
        weights = {letter: solver.NumVar(0, INFEASIBLE, "") for letter in letters_in(missing)}
        check_time = self._space.check_time
        for mask in timed(
            maximal_masks((mask & missing for mask in self._masks), check_time), check_time
        ):
            word = solver.Constraint(0, 1)
            for letter in letters_in(mask):
                word.SetCoefficient(weights[letter], 1)
        solver.Maximize(solver.Sum(weights.values()))
        if solver.Solve() != solver.OPTIMAL:
            return 0
        return round_up(solver.Objective().Value())


def round_up(value: float) -> int:
    """Round a solver's floating-point bound up to an integer, allowing for its tolerance."""
    return math.ceil(value - _LP_TOLERANCE)


def _ceil_divide(letters: int, per_word: int) -> int:
    if not letters:
        return 0
    return -(-letters // per_word) if per_word else INFEASIBLE
