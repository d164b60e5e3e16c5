"""Finds only how many words a board needs, by iterative deepening. It breaks no ties."""

from wordlace import _native
from wordlace.boxed.problem import Problem


def fewest_words(problem: Problem, deadline: _native.Deadline) -> int | None:
    """The length of the shortest solution, or None if there is none. Raises OutOfTimeError."""
    graph = problem.graph(deadline.seconds_left)
    if not (greedy := graph.any_chain(deadline)):
        return None
    for length in range(1, len(greedy)):
        if graph.stream(length, bridges=True).read(1, deadline):
            return length
    return len(greedy)
