"""Lists a board's solutions by increasing length, in constant memory.

A native depth-first search enumerates each length. Few solutions are sorted, the best few of many
are found by branch and bound, and otherwise they are streamed unsorted.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wordlace import _native
from wordlace.boxed.problem import AnyBoard, Chain, Problem, build_problem, check_max_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.wordlist import WordList, compiled

# The most solutions of one length that are held in memory to be ranked: a few megabytes.
MAX_RANKED = 100_000


class Block(NamedTuple):
    """A batch of solutions of one length, as text with one solution per line."""

    text: str
    lines: int
    length: int
    ranked: bool


@dataclass(eq=False, repr=False)
class Solutions:
    """A lazy iterable of solutions, each a tuple of words. Each iteration repeats the search."""

    _problem: Problem
    _max_words: int
    _limit: int
    _bridges: bool
    _timeout: float

    def __iter__(self) -> Iterator[Chain]:
        for block in self._blocks():
            for line in block.text.splitlines():
                yield tuple(line.split())

    def grouped(self) -> Iterator[tuple[tuple[str, ...], ...]]:
        """Yield solutions as tuples of groups: words with the same ends and the same letters."""
        for block in self._blocks(grouped=True):
            for line in block.text.splitlines():
                yield tuple(tuple(group.split("/")) for group in line.split())

    def __bool__(self) -> bool:
        return any(self._blocks(limit=1))

    def __repr__(self) -> str:
        return f"<Solutions of {self._problem.board} in up to {self._max_words} words>"

    def _fewest_words(self, timeout: float) -> int | None:
        """The length of the shortest solution. None if there is none, or if time runs out."""
        from wordlace.boxed.search.shortest import fewest_words

        try:
            return fewest_words(self._problem._replace(padding=True), deadline_after(timeout))
        except OutOfTimeError:
            return None

    def _blocks(self, grouped: bool = False, limit: int = sys.maxsize) -> Iterator[Block]:
        """Yield the solutions as text, which prints many times faster than tuples."""
        remaining = min(self._limit, limit)
        is_plain = self._max_words <= 2 and not grouped and self._problem.is_unconstrained()
        if not (is_plain and (texts := self._short_solutions(remaining))):
            yield from self._searched_blocks(grouped, remaining)
            return
        for length, text in enumerate(texts[: self._max_words], start=1):
            if text:
                yield Block(text, text.count("\n"), length, True)

    def _short_solutions(self, max_lines: int) -> list[str] | None:
        """The texts for one word and for two, by a kernel that needs no search. It may decline."""
        board, (table, min_score) = self._problem.board, compiled(self._problem.words)
        rules = bool(board.doubles), board.min_length, min_score
        return _native.rank_short_solutions(table, board.sides, *rules, min(max_lines, MAX_RANKED))

    def _searched_blocks(self, grouped: bool, remaining: int) -> Iterator[Block]:
        deadline = deadline_after(self._timeout)
        try:
            graph = self._problem.graph(self._timeout)
            graph = graph.grouped(deadline) if grouped else graph
            for length in range(1, self._max_words + 1):
                if not remaining:
                    return
                for text, ranked in self._of_length(graph, length, remaining, deadline):
                    if lines := text.count("\n"):
                        remaining -= lines
                        yield Block(text, lines, length, ranked)
        except OutOfTimeError:
            raise OutOfTimeError(f"out of time after {self._timeout:g} s.") from None

    def _of_length(
        self, graph: _native.Graph, length: int, remaining: int, deadline: _native.Deadline
    ) -> Iterator[tuple[str, bool]]:
        text = graph.ranked(length, self._bridges, MAX_RANKED, deadline)
        if text is not None:
            if remaining < MAX_RANKED:
                text = "".join(text.splitlines(keepends=True)[:remaining])
            yield text, not deadline.missed
        elif remaining <= MAX_RANKED:
            yield from self._top_ranked(graph, length, remaining, deadline)
        else:
            stream = graph.stream(length, self._bridges)
            while text := stream.read(remaining, deadline):
                remaining -= text.count("\n")
                yield text, False
        if deadline.missed:
            raise OutOfTimeError

    def _top_ranked(
        self, graph: _native.Graph, length: int, remaining: int, deadline: _native.Deadline
    ) -> Iterator[tuple[str, bool]]:
        """Find the best without sorting all: the shortest at each familiarity, highest first."""
        for score in reversed(self._problem.familiarity_levels(graph)):
            familiar = graph.at_least(score, deadline)
            text = familiar.shortest(length, self._bridges, remaining, score, None, deadline)
            yield text, not deadline.missed
            if deadline.missed or not (remaining := remaining - text.count("\n")):
                return


def list_solutions(
    board: AnyBoard,
    words: WordList | None = None,
    *,
    max_words: int = 2,
    limit: int | None = None,
    bridges: bool = False,
    padding: bool = True,
    start: Iterable[str] = (),
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
    timeout: float | None = None,
) -> Solutions:
    """Return a lazy iterable of up to `limit` solutions of up to `max_words` words, shorter first.

    Those of one length come best first, unless more than 100,000 of them are requested. `bridges`
    allows words that add no new letter, and `padding` allows chains with a redundant word.
    `board`, `words`, `start`, `include`, `exclude` and the errors are as for `solve`. An iteration
    that takes more than `timeout` seconds raises OutOfTimeError.

    >>> next(iter(list_solutions("vyq-fig-ote-xlu")))
    ('FOXGLOVE', 'EQUITY')
    """
    if limit is not None and limit < 0:
        raise InputError("a limit cannot be negative.")
    limit, timeout = sys.maxsize if limit is None else limit, check_timeout(timeout)
    problem = build_problem(board, words, start, include, exclude)
    if not padding:
        problem = problem._replace(padding=False)
    return Solutions(problem, check_max_words(max_words), limit, bridges, timeout)
