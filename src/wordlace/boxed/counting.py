"""Counts a board's solutions exactly, without listing them.

The kernels are in native/boxed/counting/. Without bridges, it is dynamic programming over (letters
used, last letter), by zeta and Möbius transforms. With them, it is inclusion-exclusion.
"""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from wordlace import _native
from wordlace.boxed.board import Board
from wordlace.boxed.problem import MAX_WORDS, AnyBoard, build_problem, check_max_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.processors import cores
from wordlace.timing import deadline_after
from wordlace.words.wordlist import WordList


@dataclass(frozen=True)
class CountResult:
    """How many solutions a board has."""

    board: Board
    status: Literal["complete", "timeout"]
    counts: Mapping[int, int]
    """The count for each number of words. After a timeout, only the finished lengths are here."""
    playable: int
    """How many words can be played on the board, or 0 if time ran out before they were found."""

    @property
    def total(self) -> int:
        """The number of solutions of all the counted lengths."""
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
    """Count the solutions of each length up to `max_words`, by default the number of letters.

    `bridges` allows words that add no new letter. `board`, `words`, `exclude` and `timeout` are as
    for `solve`. A board of more than 16 letters is counted on several cores. Raises InputError for
    a bad argument, or a board of more than 20 letters.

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
    counts: dict[int, int] = {}
    playable = 0
    with contextlib.suppress(OutOfTimeError):
        graph = problem.graph(deadline.seconds_left)
        playable = len(graph)
        for count in counts_by_length(graph, bool(bridges), deadline, longest, cores()):
            counts[len(counts) + 1] = count
    status: Literal["complete", "timeout"] = "complete" if len(counts) == longest else "timeout"
    return CountResult(problem.board, status, counts, playable)


def counts_by_length(
    graph: _native.Graph,
    bridges: bool,
    deadline: _native.Deadline,
    longest: int = MAX_WORDS,
    threads: int = 1,
) -> Iterator[int]:
    """Yield the number of solutions of one word, of two words, and so on up to `longest`."""
    if not bridges:
        counter = _native.Counter(graph, threads)
        for _ in range(longest):
            yield _from_digits(counter.next(deadline), counter.digit_bits)
        return
    # This kernel finishes all its lengths at once. It runs to an eighth of `longest`, a quarter,
    # a half and so on, so that a timeout leaves the shorter lengths.
    bridged, known = _native.BridgedCounter(graph, threads), 0
    for halvings in reversed(range(longest.bit_length())):
        for digits in bridged.up_to(longest >> halvings, deadline)[known:]:
            yield _from_digits(digits, bridged.digit_bits)
        known = longest >> halvings


def _from_digits(digits: list[int], bits: int) -> int:
    return sum(digit << power * bits for power, digit in enumerate(digits))
