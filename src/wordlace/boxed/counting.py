"""Counts a board's solutions exactly, without listing them. native/boxed/counter.hpp has how."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.problem import AnyBoard, build_problem, check_max_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import deadline_after
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class CountResult:
    """How many solutions a board has."""

    board: Board
    status: Literal["complete", "timeout"]
    counts: Mapping[int, int]
    """By number of words. Out of time, it has only the lengths that were finished."""
    playable: int
    """How many words can be played on the board."""

    @property
    def total(self) -> int:
        """The sum over the lengths counted."""
        return sum(self.counts.values())


def count_solutions(
    board: AnyBoard,
    words: WordList | None = None,
    *,
    max_words: int | None = None,
    bridges: bool = False,
    exclude: Iterable[str] = (),
    timeout: float | None = None,
) -> CountResult:
    """The number of solutions of each length, by default up to the board's number of letters.

    `bridges` allows words that add no letter. The board may have up to 20 letters.

    >>> count_solutions("vyq-fig-ote-xlu", max_words=2).counts[2]
    1
    """
    problem = build_problem(board, words, exclude=exclude)
    letters = len(problem.board.letters)
    if letters > _native.MAX_COUNTED_LETTERS:
        raise InputError(
            f"counting takes boards of up to {_native.MAX_COUNTED_LETTERS} letters, and this one "
            f"has {letters}. It can still be solved, and its solutions listed."
        )
    longest = letters if max_words is None else check_max_words(max_words)
    deadline = deadline_after(timeout)
    graph = problem.graph()
    counts = {}
    with contextlib.suppress(OutOfTimeError):
        lengths = range(1, longest + 1)
        for length, count in zip(lengths, counts_by_length(graph, bridges, deadline), strict=False):
            counts[length] = count
    status: Literal["complete", "timeout"] = "timeout" if deadline.missed else "complete"
    return CountResult(problem.board, status, counts, len(graph))


def counts_by_length(
    graph: _native.Graph, bridges: bool, deadline: _native.Deadline
) -> Iterator[int]:
    """The number of solutions of one word, of two, and so on without end."""
    counter = _native.Counter(graph, bool(bridges))
    while True:
        digits = enumerate(counter.next(deadline))
        yield sum(digit << place * counter.digit_bits for place, digit in digits)
