"""The default method: lexicographic optimization, one criterion at a time.

A greedy search finds some solution, or proves that there is none. For the fewest words:

1. Iterative deepening, pruned by a pattern database, finds the fewest words.
2. Binary search finds the highest familiarity, which is the score of a chain's rarest word.
3. Branch and bound finds the fewest characters, and breaks the last ties alphabetically.

For the fewest characters, IDA* under a linear programming bound finds those. A search among
the chains of that cost then settles words, familiarity and alphabetical order.

A single pass that kept the best chain to each state would be wrong, because a rare word late in
a chain erases all earlier differences in familiarity.
"""

import contextlib
from collections.abc import Callable, Sequence

from wordlace import _native
from wordlace.boxed.problem import Chain, Objective, Problem, characters
from wordlace.boxed.search.tracker import Tracker
from wordlace.errors import OutOfTimeError
from wordlace.words.scores import MAX_SCORE

# On real lists, a guess that is closer than this to the lower bound can cost as much as the proof.
_MIN_GUESS_MARGIN = 4


def search(problem: Problem, minimize: Objective, graph: _native.Graph, tracker: Tracker) -> None:
    """Find the best solution and prove it optimal, reporting both to `tracker`."""
    by_letters = minimize == "letters"
    deadline = tracker.deadline()
    try:
        tracker.raise_lower_bound(len(problem.board.letters) if by_letters else 1)
        if not _accept(graph.any_chain(deadline), tracker):
            tracker.unsolvable = True
            return
        (_fewest_characters if by_letters else _fewest_words)(problem, graph, tracker, deadline)
        tracker.ties_settled = True
    finally:
        tracker.expanded += deadline.states


def proved_shortest(problem: Problem, timeout: float | None) -> Chain:
    """Return a solution with the fewest words, or (). Ties are broken only if time allows."""
    tracker = Tracker(timeout)
    with contextlib.suppress(OutOfTimeError):
        search(problem, "words", problem.graph(timeout), tracker)
    if not (tracker.unsolvable or 0 < len(tracker.best) == tracker.lower_bound):
        raise OutOfTimeError("out of time before the fewest words were known.")
    return tracker.best


def _fewest_words(
    problem: Problem, graph: _native.Graph, tracker: Tracker, deadline: _native.Deadline
) -> None:
    def find(words: _native.Graph, length: int) -> bool:
        return _accept(words.stream(length, bridges=True).read(1, deadline).split(), tracker)

    while tracker.lower_bound < len(tracker.best) and not find(graph, tracker.lower_bound):
        tracker.raise_lower_bound(tracker.lower_bound + 1)
    length = len(tracker.best)
    familiarity = _raise_familiarity(
        problem, graph, tracker, lambda score: find(graph.at_least(score, deadline), length)
    )
    familiar, limit = graph.at_least(familiarity, deadline), characters(tracker.best)
    _accept(familiar.shortest(length, True, 1, MAX_SCORE, limit, deadline).split(), tracker)
    if deadline.missed:
        raise OutOfTimeError


def _fewest_characters(
    problem: Problem, graph: _native.Graph, tracker: Tracker, deadline: _native.Deadline
) -> None:
    kernel = _native.CharacterSearch(graph, deadline)

    tracker.raise_lower_bound(kernel.lower_bound)
    # A good chain to fall back on, in case time runs out before the proof.
    while (margin := (characters(tracker.best) - tracker.lower_bound) // 2) >= _MIN_GUESS_MARGIN:
        if not _accept(kernel.guess(tracker.lower_bound + margin, deadline), tracker):
            break

    step, last_work = 1, 0
    while tracker.lower_bound < characters(tracker.best):
        limit = min(tracker.lower_bound + step, characters(tracker.best)) - 1
        states = deadline.states
        if not _accept(kernel.find(limit, deadline), tracker):
            tracker.raise_lower_bound(limit + 1)
        # Each further character normally multiplies the work. If not, take longer steps.
        work = deadline.states - states
        step, last_work = step * 2 if work < 2 * last_work else step, work

    def find(words: int, min_score: int) -> bool:
        return _accept(kernel.earliest(tracker.lower_bound, words, min_score, deadline), tracker)

    while find(len(tracker.best) - 1, 0):
        pass
    length = len(tracker.best)
    find(length, _raise_familiarity(problem, graph, tracker, lambda score: find(length, score)))


def _raise_familiarity(
    problem: Problem, graph: _native.Graph, tracker: Tracker, find: Callable[[int], bool]
) -> int:
    """Return the highest score for which `find` gets a solution, by binary search."""
    scores = problem.familiarity_levels(graph)
    while True:
        familiarity = min(map(problem.score, tracker.best))
        if not (scores := [score for score in scores if score > familiarity]):
            return familiarity
        middle = len(scores) // 2
        if not find(scores[middle]):
            del scores[middle:]


def _accept(chain: Sequence[str] | None, tracker: Tracker) -> bool:
    if chain:
        tracker.set_best(tuple(chain))
    return bool(chain)
