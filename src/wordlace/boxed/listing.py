"""Lists a board's solutions, by length, in constant memory."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordlace import _native
from wordlace.boxed.problem import AnyBoard, Chain, Problem, build_problem, check_max_words
from wordlace.errors import InputError, OutOfTimeError
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.wordlist import WordList

# The most solutions of one length that are held in memory to be ranked: a few megabytes.
MAX_RANKED = 100_000


class Block(NamedTuple):
    """Some solutions of one length as text, one a line."""

    text: str
    lines: int
    length: int
    ranked: bool


class Solutions:
    """A lazy view of a board's solutions, each a tuple of words. Every pass searches anew."""

    def __init__(
        self,
        problem: Problem,
        max_words: int,
        limit: int | None,
        bridges: bool,
        timeout: float | None,
    ) -> None:
        self._problem = problem
        self._max_words = max_words
        self._limit = sys.maxsize if limit is None else min(limit, sys.maxsize)
        self._bridges = bridges
        self._timeout = timeout

    def __iter__(self) -> Iterator[Chain]:
        for block in self._blocks():
            for line in block.text.splitlines():
                yield tuple(line.split())

    def grouped(self) -> Iterator[tuple[tuple[str, ...], ...]]:
        """The solutions with a group for each word: those with the same ends and letters."""
        for block in self._blocks(grouped=True):
            for line in block.text.splitlines():
                yield tuple(tuple(group.split("/")) for group in line.split())

    def __bool__(self) -> bool:
        first = Solutions(
            self._problem, self._max_words, min(self._limit, 1), self._bridges, self._timeout
        )
        return any(first._blocks())

    def __repr__(self) -> str:
        return f"<Solutions of {self._problem.board} in up to {self._max_words} words>"

    def _blocks(self, grouped: bool = False) -> Iterator[Block]:
        """The solutions as text, which is many times quicker to print than tuples."""
        deadline = deadline_after(self._timeout)
        graph = self._problem.graph().grouped() if grouped else self._problem.graph()
        wanted = self._limit
        try:
            for length in range(1, self._max_words + 1):
                if not wanted:
                    return
                for text, ranked in self._of_length(graph, length, wanted, deadline):
                    if lines := text.count("\n"):
                        wanted -= lines
                        yield Block(text, lines, length, ranked)
        except OutOfTimeError:
            raise OutOfTimeError(f"out of time after {self._timeout:g} s.") from None

    def _of_length(
        self, graph: _native.Graph, length: int, wanted: int, deadline: _native.Deadline
    ) -> Iterator[tuple[str, bool]]:
        text = graph.ranked(length, self._bridges, MAX_RANKED, deadline)
        if text is not None:
            yield _head(text, wanted), not deadline.missed
        elif wanted <= MAX_RANKED:
            yield from self._best(graph, length, wanted, deadline)
        else:
            stream = graph.stream(length, self._bridges)
            while text := stream.read(wanted, deadline):
                wanted -= text.count("\n")
                yield text, False
        if deadline.missed:
            raise OutOfTimeError

    def _best(
        self, graph: _native.Graph, length: int, wanted: int, deadline: _native.Deadline
    ) -> Iterator[tuple[str, bool]]:
        """The best few of too many to rank: the shortest at each level of familiarity in turn."""
        for score in reversed(self._problem.familiarities(graph)):
            familiar = graph.at_least(score)
            text = familiar.shortest(length, self._bridges, wanted, score, None, deadline)
            yield text, not deadline.missed
            if deadline.missed or not (wanted := wanted - text.count("\n")):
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
    """Every solution of up to `max_words` words, the shorter chains first.

    Those of one length come best first, unless more than 100,000 of them are wanted. `bridges`
    allows words that add no letter, and `padding` chains with a word that can go. A pass that
    takes more than `timeout` seconds raises OutOfTimeError.

    >>> next(iter(list_solutions("vyq-fig-ote-xlu")))
    ('FOXGLOVE', 'EQUITY')
    """
    if limit is not None and limit < 0:
        raise InputError("a limit cannot be negative.")
    check_timeout(timeout)
    problem = build_problem(board, words, start, include, exclude)._replace(padding=bool(padding))
    return Solutions(problem, check_max_words(max_words), limit, bridges, timeout)


def _head(text: str, lines: int) -> str:
    return text if lines >= MAX_RANKED else "".join(text.splitlines(keepends=True)[:lines])
