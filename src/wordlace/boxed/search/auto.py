"""The default method: lexicographic optimization by depth-first search with a pattern database.

1. A greedy search finds some solution, or proves that there is none.
2. Iterative deepening finds the fewest words.
3. Binary search finds the highest familiarity, which is the score of a chain's rarest word.
4. Branch and bound finds the fewest characters, and breaks the last ties alphabetically.

A single pass that kept the best chain to each state would be wrong, because a rare word late in
a chain erases all earlier differences in familiarity.
"""

import contextlib

from wordlace import _native
from wordlace.boxed.problem import MAX_WORDS, Chain, Objective, Problem, characters
from wordlace.boxed.search.tracker import Tracker
from wordlace.errors import OutOfTimeError
from wordlace.words.scores import MAX_SCORE

# After its opening, an optimal chain never repeats a state, so it visits each last letter at most
# once per letter or required word that it gains.
_MAX_OPTIMAL_LENGTH = MAX_WORDS + _native.MAX_LETTERS * (_native.MAX_LETTERS + _native.MAX_REQUIRED)


def search(problem: Problem, minimize: Objective, graph: _native.Graph, tracker: Tracker) -> None:
    """Find the best solution and prove it optimal, reporting both to `tracker`."""
    stages = _StagedSearch(problem, minimize, graph, tracker)
    try:
        stages.run()
    finally:
        tracker.expanded += stages.deadline.states


def proved_shortest(problem: Problem, timeout: float | None) -> Chain:
    """Return a solution with the fewest words, or (). Ties are broken only if time allows."""
    tracker = Tracker(timeout)
    with contextlib.suppress(OutOfTimeError):
        search(problem, "words", problem.graph(), tracker)
    if not tracker.unsolvable and len(tracker.best) != tracker.lower_bound:
        raise OutOfTimeError("out of time before the fewest words were known.")
    return tracker.best


class _StagedSearch:
    def __init__(
        self, problem: Problem, minimize: Objective, graph: _native.Graph, tracker: Tracker
    ) -> None:
        self.problem = problem
        self.graph = graph
        self.by_letters = minimize == "letters"
        self.tracker = tracker
        self.deadline = tracker.deadline()

    def run(self) -> None:
        self._bound_from_length(1)
        greedy = self.graph.any_chain(self.deadline)
        if greedy is None:
            self.tracker.unsolvable = True
            return
        self.tracker.set_best(tuple(greedy))
        self._minimize_words()
        if self.by_letters:
            self._minimize_characters()
        self._break_ties()
        self.tracker.ties_settled = True

    def _minimize_words(self) -> None:
        for length in range(1, len(self.tracker.best)):
            if self._find_any(self.graph, length):
                return
            self._bound_from_length(length + 1)

    def _minimize_characters(self) -> None:
        length = len(self.tracker.best)
        while self.tracker.lower_bound < characters(self.tracker.best):
            self._find_shortest(self.graph, length, characters(self.tracker.best) - 1)
            length += 1
            self._bound_from_length(length)

    def _bound_from_length(self, length: int) -> None:
        """Raise the lower bound, given that any better chain has at least `length` words."""
        if not self.by_letters:
            self.tracker.raise_lower_bound(length)
            return
        # Each word after the first repeats a letter.
        bound = len(self.problem.board.letters) + length - 1
        best = characters(self.tracker.best) or bound
        self.tracker.raise_lower_bound(best if length > _MAX_OPTIMAL_LENGTH else min(bound, best))

    def _break_ties(self) -> None:
        length, fewest_characters = len(self.tracker.best), characters(self.tracker.best)
        scores = self.problem.familiarity_levels(self.graph)
        while scores := [score for score in scores if score > self._familiarity()]:
            middle = len(scores) // 2
            graph = self.graph.at_least(scores[middle])
            if self.by_letters:
                found = self._find_shortest(graph, length, fewest_characters)
            else:
                found = self._find_any(graph, length)
            if not found:
                del scores[middle:]
        familiar = self.graph.at_least(self._familiarity())
        self._find_shortest(familiar, length, characters(self.tracker.best))

    def _familiarity(self) -> int:
        return min(map(self.problem.score, self.tracker.best))

    def _find_any(self, graph: _native.Graph, length: int) -> bool:
        return self._accept(graph.stream(length, bridges=True).read(1, self.deadline))

    def _find_shortest(self, graph: _native.Graph, length: int, max_characters: int) -> bool:
        line = graph.shortest(length, True, 1, MAX_SCORE, max_characters, self.deadline)
        found = self._accept(line)
        if self.deadline.missed:
            raise OutOfTimeError
        return found

    def _accept(self, line: str) -> bool:
        if line:
            self.tracker.set_best(tuple(line.split()))
        return bool(line)
