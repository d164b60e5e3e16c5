"""Estimates a board's difficulty and par by counting its solutions in familiar words.

Each further word multiplies the solutions about a hundredfold. A board's effort is the chain length
at which their cumulative count reaches `PLENTIFUL`, found by log-linear interpolation.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.counting import counts_by_length
from wordlace.boxed.problem import AnyBoard, Problem, build_problem
from wordlace.boxed.search.shortest import fewest_words
from wordlace.errors import OutOfTimeError
from wordlace.timing import deadline_after
from wordlace.words.scores import FAMILIAR_SCORE, RARE_BELOW
from wordlace.words.wordlist import WordList

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard")

PLENTIFUL = 50_000
# With these thresholds most random boards are easy, and nearly all of the Times' are not.
_EASY_BELOW, _HARD_FROM = 3.25, 4.0
# Counting on a larger board takes seconds.
MAX_QUICK_COUNT_LETTERS = 16
# The effort is this many words above the shortest solution if the board is too large to count.
_DEFAULT_MARGIN = 2
# It is never more than this above: a board with few solutions also has few words to try.
_MAX_MARGIN = 3
_SOLVE_TIMEOUT = 10


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """How hard a board is. Every field but `board` is None if it has no solution."""

    board: Board
    difficulty: Difficulty | None
    par: int | None
    """The number of words that a good player needs."""
    effort: float | None
    """The par before it is rounded up."""


def assess(board: AnyBoard, words: WordList | None = None) -> Assessment:
    """Return the difficulty and par of a Board, a Puzzle, or a board or code as text.

    `words` defaults to the puzzle's own words, or else the bundled list. Raises InputError for a
    malformed board, and OutOfTimeError if the fewest words take over 10 seconds to find.

    >>> assess("vyq-fig-ote-xlu").difficulty
    'hard'
    """
    try:
        return assess_within(build_problem(board, words), deadline_after(_SOLVE_TIMEOUT))
    except OutOfTimeError:
        raise OutOfTimeError("out of time before the fewest words were known.") from None


def assess_within(problem: Problem, deadline: _native.Deadline) -> Assessment:
    """Like `assess`, but raises OutOfTimeError at the `deadline`."""
    return assess_from_counts(
        problem, _counts(_at_least(problem, FAMILIAR_SCORE), deadline), deadline
    )


def counts_until_plentiful(
    graph: _native.Graph, letters: int, deadline: _native.Deadline
) -> list[int]:
    """The numbers of solutions of one word, two words and so on, up to `letters` words."""
    by_length = counts_by_length(graph, bridges=False, deadline=deadline)
    counts: list[int] = []
    while len(counts) < 2 or (len(counts) < letters and sum(counts) < PLENTIFUL):
        counts.append(next(by_length))
    return counts


def assess_from_counts(
    problem: Problem, familiar_counts: list[int], deadline: _native.Deadline
) -> Assessment:
    """The difficulty of a board, given `counts_until_plentiful` of its familiar words."""
    effort = _effort(_at_least(problem, RARE_BELOW), familiar_counts, deadline)
    if effort is None:
        effort = _effort(problem, _counts(problem, deadline), deadline)
        if effort is None:
            return Assessment(board=problem.board, difficulty=None, par=None, effort=None)
        effort += 1  # Having to know a rare word costs as much as another word.
    # Scale to 12 letters: a larger board takes more words without being harder.
    scaled = 1 + (effort - 1) * 11 / (len(problem.board.letters) - 1)
    difficulty = DIFFICULTIES[(scaled >= _EASY_BELOW) + (scaled >= _HARD_FROM)]
    par, effort = math.ceil(effort), round(float(effort), 2)
    return Assessment(board=problem.board, difficulty=difficulty, par=par, effort=effort)


def _counts(problem: Problem, deadline: _native.Deadline) -> list[int]:
    """`counts_until_plentiful`, or none for a large board."""
    if (letters := len(problem.board.letters)) > MAX_QUICK_COUNT_LETTERS:
        return []
    return counts_until_plentiful(problem.graph(deadline.seconds_left), letters, deadline)


def _at_least(problem: Problem, score: int) -> Problem:
    return problem._replace(words=problem.words.at_least(score))


def _effort(problem: Problem, counts: list[int], deadline: _native.Deadline) -> float | None:
    """The effort by `counts`, within a margin of the shortest solution of `problem`."""
    # Longer counted solutions may not be the shortest, since `problem` can have more words.
    shortest = next((length for length, count in enumerate(counts[:2], start=1) if count), None)
    shortest = shortest or fewest_words(problem, deadline)
    if not shortest:
        return None
    for length, (before, after) in enumerate(pairwise(accumulate(counts, initial=0))):
        if after >= PLENTIFUL:
            low, high = math.log(max(before, 1)), math.log(after)
            fraction = (math.log(PLENTIFUL) - low) / (high - low)
            return min(length + fraction, shortest + _MAX_MARGIN)
    return shortest + (_MAX_MARGIN if counts else _DEFAULT_MARGIN)
