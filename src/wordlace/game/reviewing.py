"""Reviews a solve: counts the solutions with as many words, and finds the best of them."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordlace import _native
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import MAX_WORDS, Chain, Problem
from wordlace.errors import OutOfTimeError
from wordlace.game.rating import require_solved
from wordlace.game.state import Game
from wordlace.timing import deadline_after
from wordlace.words.scores import MAX_SCORE


@dataclass(frozen=True, kw_only=True)
class Review:
    """The linked solutions of the player's `length` in words. A field that timed out is None."""

    length: int
    bridges: bool
    """Whether the player used a word that adds no letter. If so, such solutions count too."""
    solutions: int | None
    shortest: Chain | None
    most_familiar: Chain | None
    reference: Chain | None


def review(game: Game, *, timeout: float | None = 5) -> Review:
    """Return the review of a solved game. Raises InputError if it is not solved.

    Each of its three searches may take `timeout` seconds.

    >>> review(Game.start("vyq-fig-ote-xlu", played=["foxglove", "equity"])).solutions
    1
    """
    require_solved(game)
    chain, length, problem = game.chain, len(game.chain), game._problem()
    bridges = any(not set(word).difference(*chain[:i]) for i, word in enumerate(chain))
    solutions = shortest = most_familiar = None
    if length <= MAX_WORDS:
        graph = problem.graph()
        solutions = _count(problem, graph, length, bridges, timeout)
        shortest = _shortest([graph], length, bridges, deadline_after(timeout))
        deadline = deadline_after(timeout)
        with contextlib.suppress(OutOfTimeError):
            familiar = _by_familiarity(problem, graph, deadline)
            most_familiar = _shortest(familiar, length, bridges, deadline)
    return Review(
        length=length,
        bridges=bridges,
        solutions=solutions,
        shortest=shortest,
        most_familiar=most_familiar,
        reference=game.puzzle.reference,
    )


def reviews_in_advance(game: Game, max_counted: int, max_searched: int) -> Iterator[Review]:
    """The review of every solve of up to `max_counted` words, with bridges and without.

    Those of more than `max_searched` words name no solutions.
    """
    problem = game._problem()
    graph, never = problem.graph(), deadline_after(None)
    familiar = list(_by_familiarity(problem, graph, never))
    for bridges in (False, True):
        counts = counts_by_length(graph, bridges, never, max_counted)
        for length, count in enumerate(counts, start=1):
            is_searched = count > 0 and length <= max_searched
            yield Review(
                length=length,
                bridges=bridges,
                solutions=count,
                shortest=_shortest([graph], length, bridges, never) if is_searched else None,
                most_familiar=_shortest(familiar, length, bridges, never) if is_searched else None,
                reference=game.puzzle.reference,
            )


def _by_familiarity(
    problem: Problem, graph: _native.Graph, deadline: _native.Deadline
) -> Iterator[_native.Graph]:
    """Subgraphs that grow from the most familiar words to all of them."""
    return (graph.at_least(score, deadline) for score in problem.familiarity_levels(graph)[::-1])


def _count(
    problem: Problem, graph: _native.Graph, length: int, bridges: bool, timeout: float | None
) -> int | None:
    if len(problem.board.letters) <= _native.MAX_COUNTED_LETTERS:
        with contextlib.suppress(OutOfTimeError):
            return list(counts_by_length(graph, bridges, deadline_after(timeout), length))[-1]
    return None


def _shortest(
    graphs: Iterable[_native.Graph], length: int, bridges: bool, deadline: _native.Deadline
) -> Chain | None:
    """The shortest chain in the first of the graphs that has any."""
    for graph in graphs:
        line = graph.shortest(length, bridges, 1, MAX_SCORE, None, deadline)
        if deadline.missed:
            return None
        if line:
            return tuple(line.split())
    return None
