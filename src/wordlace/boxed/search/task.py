"""The interface between a search method and the puzzle.

A method is a function `search(task)`. It explores with `expand`, guided by `estimate`, and calls
`report_solution` and `report_lower_bound`. It returns nothing: a solution is optimal exactly when
its length meets the lower bound, so no method can claim more than it has shown.
"""

from collections.abc import Iterator
from typing import NamedTuple

from wordlace.boxed.problem import Chain
from wordlace.boxed.search.bounds import Bounds
from wordlace.boxed.search.reachability import Reachability
from wordlace.boxed.search.settings import Settings
from wordlace.boxed.search.space import Space, State
from wordlace.boxed.search.tracker import Step, Tracker

# The most states that a method may remember. Each takes up to about 400 bytes.
MAX_STATES = 3_000_000


class Node(NamedTuple):
    """A chain, and the state that it reaches."""

    chain: Chain
    state: State


class Task:
    """A solvable state space, with its heuristic and the tracker that receives the results.

    If the space is not `complete`, useful words were dropped, so its bounds prove nothing.
    """

    def __init__(
        self, space: Space, tracker: Tracker, settings: Settings, complete: bool = True
    ) -> None:
        self.space = space
        self.tracker = tracker
        self.settings = settings
        self.root = Node(space.opening, space.start)
        self.lower_bound = 0
        self._complete = complete
        self._reachability = Reachability(space, tracker.check_time)
        self._bound = Bounds(space).combined(settings.bounds)

    def is_solvable(self) -> bool:
        """Whether the space has a solution. Every method assumes that it does."""
        return self._reachability.can_finish(self.root.state)

    def is_goal(self, node: Node) -> bool:
        return node.state[0] == self.space.goal

    def letters_missing(self, node: Node) -> int:
        return self.space.missing(node.state).bit_count()

    def estimate(self, node: Node) -> int:
        """f = g + h: no solution that starts with the node's chain has fewer words."""
        return len(node.chain) + self._bound(node.state)

    def expand(self, node: Node) -> Iterator[Node]:
        """Yield the node's children, including bridges but not those that cannot reach the goal."""
        chain, (mask, last) = node
        self.tracker.expanded += 1
        if self.tracker.trace:
            unused = "".join(sorted(set(self.space.letters).difference(*chain)))
            bound = self.estimate(node)
            self.tracker.trace(Step(kind="expand", chain=chain, missing=unused, bound=bound))
        for move in self.space.moves_from[last]:
            self.tracker.check_time()
            state = (mask | move.mask, move.last)
            if self._reachability.can_finish(state):
                yield Node((*chain, move.word), state)

    def report_solution(self, chain: Chain) -> None:
        """Make `chain` the best solution if it is shorter than the current one."""
        if not self.tracker.best or len(chain) < len(self.tracker.best):
            self.tracker.set_best(chain)

    def report_lower_bound(self, words: int) -> None:
        """Report that no solution has fewer words."""
        self.lower_bound = max(self.lower_bound, words)
        if self._complete:
            self.tracker.raise_lower_bound(words)
