"""Decides which states can still reach the goal, using strongly connected components.

Every word is an edge from its first letter to its last. Within a component, a chain can play every
word and stop at any letter, so a depth-first search need only choose the exits between them.
"""

from collections.abc import Callable

from wordlace.boxed.search.space import ANYWHERE, Letter, Mask, Move, Space, State, union

# The memo of dead ends is cleared at this size (about 150 MB), which costs only time.
_MAX_DEAD_ENDS = 1_000_000


class Reachability:
    """An exact test of whether a state has a solution of any length."""

    def __init__(self, space: Space, check_time: Callable[[], None] = lambda: None) -> None:
        self._check_time = check_time
        self._goal = space.goal
        self.reaches = _transitive_closure(space)
        """For each letter, the last letters that are reachable from it, including itself."""
        letters_from = {letter: union(moves) for letter, moves in space.moves_from.items()}
        self.letters_ahead = dict.fromkeys(self.reaches, 0)
        """For each letter, the union of the letters of all words that are reachable from it."""
        self._internal_letters = dict.fromkeys(self.reaches, 0)
        self._exits: dict[Letter, list[Move]] = {letter: [] for letter in self.reaches}
        self._component = {
            letter: min(other for other in reached if letter in self.reaches[other])
            for letter, reached in self.reaches.items()
        }
        for letter, moves in space.moves_from.items():
            component = self._component[letter]
            internal = (m for m in moves if self._component[m.last] == component)
            self._internal_letters[component] |= union(internal)
            self._exits[component] += [m for m in moves if self._component[m.last] != component]
            for other in self.reaches[letter]:
                self.letters_ahead[letter] |= letters_from[other]
        self._dead_ends: set[tuple[Mask, Letter]] = set()

    def can_finish(self, state: State) -> bool:
        """Whether some chain leads from `state` to the goal."""
        component = self._component[state[1]]
        mask = state[0] | self._internal_letters[component]
        if mask == self._goal:
            return True
        is_coverable = mask | self.letters_ahead[component] == self._goal
        if not is_coverable or (mask, component) in self._dead_ends:
            return False
        self._check_time()  # With many one-way exits this search is exponential.
        if any(self.can_finish((mask | m.mask, m.last)) for m in self._exits[component]):
            return True
        if len(self._dead_ends) >= _MAX_DEAD_ENDS:
            self._dead_ends.clear()
        self._dead_ends.add((mask, component))
        return False


def _transitive_closure(space: Space) -> dict[Letter, set[Letter]]:
    """Warshall's algorithm."""
    reaches = {v: {v, *(move.last for move in moves)} for v, moves in space.moves_from.items()}
    reaches[ANYWHERE] = set(reaches)
    for via in reaches:
        for reached in reaches.values():
            if via in reached:
                reached |= reaches[via]
    return reaches
