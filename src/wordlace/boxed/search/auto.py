"""The default method: compiled walks under a pattern database, which also settle ties.

The order is: fewest words; then the most familiar rarest word; then fewest characters; then
alphabetical. No one pass can keep the best chain to each state, since a rare word late in a chain
levels every earlier difference in familiarity. So the criteria are settled one after another,
each by walks that hold the earlier ones fixed.
"""

import contextlib

from wordlace import _native
from wordlace.boxed.problem import MAX_WORDS, Chain, Objective, Problem, characters
from wordlace.boxed.search.tracker import GaveUpError, Tracker
from wordlace.errors import OutOfTimeError
from wordlace.words.scores import MAX_SCORE

# After its opening, a best chain never repeats a state: at most a last letter for each mark gained.
_LONGEST_USEFUL = MAX_WORDS + _native.MAX_LETTERS * (_native.MAX_LETTERS + _native.MAX_REQUIRED)


def search(problem: Problem, minimize: Objective, graph: _native.Graph, tracker: Tracker) -> None:
    """Find the best solution, and prove it best."""
    deadline = tracker.deadline()
    try:
        _Stages(problem, graph, minimize, tracker, deadline).run()
    except OutOfTimeError:
        raise GaveUpError from None
    finally:
        tracker.expanded += deadline.states


def proved_shortest(problem: Problem, timeout: float | None) -> Chain:
    """A solution of the fewest words, the best if time allows, or () if there is none."""
    tracker = Tracker(timeout)
    with contextlib.suppress(GaveUpError):
        search(problem, "words", problem.graph(), tracker)
    if not tracker.unsolvable and len(tracker.best) != tracker.lower_bound:
        raise OutOfTimeError("out of time before the fewest words were known.")
    return tracker.best


class _Stages:
    def __init__(
        self,
        problem: Problem,
        graph: _native.Graph,
        minimize: Objective,
        tracker: Tracker,
        deadline: _native.Deadline,
    ) -> None:
        self.problem = problem
        self.graph = graph
        self.by_letters = minimize == "letters"
        self.tracker = tracker
        self.deadline = deadline

    def run(self) -> None:
        self._none_shorter_than(1)
        some = self.graph.any_chain(self.deadline)
        if some is None:
            self.tracker.unsolvable = True
            return
        self.tracker.take(tuple(some))
        self._fewest_words()
        if self.by_letters:
            self._fewest_characters()
        self._break_ties()
        self.tracker.ties_settled = True

    def _fewest_words(self) -> None:
        for length in range(1, len(self.tracker.best)):
            if self._take_any(self.graph, length):
                return
            self._none_shorter_than(length + 1)

    def _fewest_characters(self) -> None:
        length = len(self.tracker.best)
        while self.tracker.lower_bound < characters(self.tracker.best):
            self._take_shortest(self.graph, length, characters(self.tracker.best) - 1)
            length += 1
            self._none_shorter_than(length)

    def _none_shorter_than(self, length: int) -> None:
        """Record that every chain that could beat the best has at least `length` words."""
        if not self.by_letters:
            self.tracker.at_least(length)
            return
        # Each word after the first repeats a letter.
        bound = len(self.problem.board.letters) + length - 1
        best = characters(self.tracker.best) or bound
        self.tracker.at_least(best if length > _LONGEST_USEFUL else min(bound, best))

    def _break_ties(self) -> None:
        length, fewest_characters = len(self.tracker.best), characters(self.tracker.best)
        # Bisect for the highest score to which a chain of this length can keep.
        scores = self.problem.familiarities(self.graph)
        while scores := [score for score in scores if score > self._familiarity()]:
            middle = len(scores) // 2
            graph = self.graph.at_least(scores[middle])
            if self.by_letters:
                found = self._take_shortest(graph, length, fewest_characters)
            else:
                found = self._take_any(graph, length)
            if not found:
                del scores[middle:]
        familiar = self.graph.at_least(self._familiarity())
        self._take_shortest(familiar, length, characters(self.tracker.best))

    def _familiarity(self) -> int:
        return min(map(self.problem.score, self.tracker.best))

    def _take_any(self, graph: _native.Graph, length: int) -> bool:
        return self._take(graph.stream(length, bridges=True).read(1, self.deadline))

    def _take_shortest(self, graph: _native.Graph, length: int, max_characters: int) -> bool:
        line = graph.shortest(length, True, 1, MAX_SCORE, max_characters, self.deadline)
        found = self._take(line)
        if self.deadline.missed:
            raise OutOfTimeError
        return found

    def _take(self, line: str) -> bool:
        if line:
            self.tracker.take(tuple(line.split()))
        return bool(line)
