"""Counts a crossword's fills exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from wordlace.crossword.engines.backend import EngineName, check_engine, open_backend
from wordlace.crossword.engines.native import Engine
from wordlace.crossword.engines.task import Task
from wordlace.crossword.engines.threads import check_threads, cores
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.wordlist import WordList


@dataclass(frozen=True, kw_only=True)
class FillCount:
    """The number of fills or, out of time, of those counted so far."""

    status: Literal["complete", "timeout"]
    count: int


def count_fills(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    threads: int | None = None,
    engine: EngineName = "native",
    database: str | None = None,
    timeout: float | None = None,
    progress: Callable[[float, int], None] | None = None,
) -> FillCount:
    """Count on every core, or on `threads`. `progress` hears the share done and the count so far.

    >>> count_fills("...\\n.#.\\n...", WordList(["cat", "cow", "ten", "win"])).count
    2
    """
    check_engine(engine, database, threads=threads not in (None, 1))
    problem, words = Problem.of(problem), chosen_words(words)
    if engine == "native":
        workers = cores() if threads is None else check_threads(threads)
        is_complete, count = Engine(problem, words).count(check_timeout(timeout), workers, progress)
    else:
        with open_backend(engine, Task.of(problem, words), database) as backend:
            is_complete, count = backend.count(deadline_after(timeout))
    return FillCount(status="complete" if is_complete else "timeout", count=count)
