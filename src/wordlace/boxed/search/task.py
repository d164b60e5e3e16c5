"""The one interface behind every named method.

A method is a function `search(task)`. It explores with `expand`, guided by `estimate`, and
reports with `found` and `at_least`. It returns nothing: a solution is optimal exactly when its
length meets the lower bound, so no method can claim more than it has shown.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.bounds import Bounds
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.space import Space, State, letters_in
from wordlace.boxed.search.tracker import Step, Tracker
from wordlace.boxed.search.tuning import Tuning

# The most states that a method may remember. Each takes up to about 400 bytes.
MAX_STATES = 3_000_000


class Node(NamedTuple):
    """A chain, and the state that it reaches."""

    chain: Chain
    state: State


class Task:
    """A space that has a solution, and somewhere to report on it.

    If the space is not `complete`, words that may matter are gone, and its bounds prove nothing.
    """

    def __init__(
        self, space: Space, tracker: Tracker, tuning: Tuning, complete: bool = True
    ) -> None:
        self.space = space
        self.tracker = tracker
        self.tuning = tuning
        self.root = Node(space.opening, space.start)
        self.lower_bound = 0
        self._complete = complete
        self._reachability = Reachability(space, tracker.check_time)
        self._bound = Bounds(space).combined(tuning.bounds)

    def is_solvable(self) -> bool:
        """Whether the space has a solution, which must be so before a method is given it."""
        return self._reachability.can_finish(self.root.state)

    def is_goal(self, node: Node) -> bool:
        """Whether the node's chain is a solution."""
        return node.state[0] == self.space.goal

    def letters_missing(self, node: Node) -> int:
        """How many letters the node's chain has yet to use."""
        return self.space.missing(node.state).bit_count()

    def estimate(self, node: Node) -> int:
        """f = g + h: no solution that starts with the node's chain has fewer words."""
        return len(node.chain) + self._bound(node.state)

    def expand(self, node: Node) -> Iterator[Node]:
        """The node's children, bridges included, without those that have no solution."""
        chain, (mask, last) = node
        self.tracker.expanded += 1
        if self.tracker.trace:
            missing = _spell(self.space.letters, letters_in(self.space.missing(node.state)))
            self.tracker.trace(
                Step(kind="expand", chain=chain, missing=missing, bound=self.estimate(node))
            )
        for move in self.space.moves_from[last]:
            self.tracker.check_time()
            state = (mask | move.mask, move.last)
            if self._reachability.can_finish(state):
                yield Node((*chain, move.word), state)

    def found(self, chain: Chain) -> None:
        """Report a solution. The shortest is kept."""
        if not self.tracker.best or len(chain) < len(self.tracker.best):
            self.tracker.take(chain)

    def at_least(self, words: int) -> None:
        """Report that no solution has fewer words."""
        self.lower_bound = max(self.lower_bound, words)
        if self._complete:
            self.tracker.at_least(words)


def _spell(letters: str, places: Iterable[int]) -> str:
    return "".join(sorted(letters[place] for place in places))
