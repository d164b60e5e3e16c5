"""How hard a board is, from how many solutions it has in familiar words.

Each further word multiplies the solutions about a hundredfold, and a player gets through once they
are plentiful. A board's effort is the length at which that happens, interpolated on a log scale.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import AnyBoard, Problem, build_problem
from wordlace.boxed.search import auto
from wordlace.timing import deadline_after
from wordlace.words.scores import FAMILIAR
from wordlace.words.wordlist import WordList

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

PLENTIFUL = 100_000
# Most random boards are then easy, and nearly all of the Times' are medium or hard.
_EASY_BELOW, _HARD_FROM = 3.25, 4.0
# Past this, counting takes seconds.
QUICKLY_COUNTED_LETTERS = 16
# How much longer than the shortest solution the plentiful ones usually are, where none is counted.
_USUAL_MARGIN = 2
# Where words are few, solutions become plentiful late or never, but there is also little to try.
_MOST_MARGIN = 3
_SOLVE_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """How hard a board is. All is None if it has no solution."""

    board: Board
    difficulty: Difficulty | None
    par: int | None
    """The number of words that a good player needs."""
    effort: float | None
    """The same before rounding up."""


def assess(board: AnyBoard, words: WordList | None = None) -> Assessment:
    """The difficulty and par of any board. They spoil nothing.

    >>> assess("vyq-fig-ote-xlu").difficulty
    'hard'
    """
    problem = build_problem(board, words)
    return judge(problem, counts_until_plentiful(problem, _familiar(problem).graph()))


def counts_until_plentiful(problem: Problem, graph: _native.Graph) -> list[int]:
    """The graph's solutions of one word, of two, and so on. A large board gets no counts."""
    letters = len(problem.board.letters)
    counts: list[int] = []
    if letters <= QUICKLY_COUNTED_LETTERS:
        coming = counts_by_length(graph, bridges=False, deadline=deadline_after(None))
        while len(counts) < 2 or (len(counts) < letters and sum(counts) < PLENTIFUL):
            counts.append(next(coming))
    return counts


def judge(problem: Problem, familiar_counts: list[int]) -> Assessment:
    """The difficulty of a board, given `counts_until_plentiful` of its familiar words."""
    effort = _effort(_familiar(problem), familiar_counts)
    if effort is None:
        effort = _effort(problem, counts_until_plentiful(problem, problem.graph()))
        if effort is None:
            return Assessment(board=problem.board, difficulty=None, par=None, effort=None)
        effort += 1  # Having to know a rare word costs as much as another word.
    # A larger board takes more words without being harder for it.
    as_if_twelve = 1 + (effort - 1) * 11 / (len(problem.board.letters) - 1)
    difficulty = DIFFICULTIES[(as_if_twelve >= _EASY_BELOW) + (as_if_twelve >= _HARD_FROM)]
    return Assessment(
        board=problem.board,
        difficulty=difficulty,
        par=math.ceil(effort),
        effort=round(float(effort), 2),
    )


def _familiar(problem: Problem) -> Problem:
    return problem._replace(words=problem.words.at_least(FAMILIAR))


def _effort(problem: Problem, counts: list[int]) -> float | None:
    shortest = next((length for length, count in enumerate(counts, start=1) if count), None)
    shortest = shortest or len(auto.proved_shortest(problem, _SOLVE_SECONDS))
    if not shortest:
        return None
    for shorter, (before, after) in enumerate(pairwise(accumulate(counts, initial=0))):
        if after >= PLENTIFUL:
            low, high = math.log(max(before, 1)), math.log(after)
            return min(
                shorter + (math.log(PLENTIFUL) - low) / (high - low), shortest + _MOST_MARGIN
            )
    return shortest + (_MOST_MARGIN if counts else _USUAL_MARGIN)
