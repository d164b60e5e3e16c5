"""Counts a crossword's fills exactly."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from wordlace.crossword.engines.backend import EngineName, check_engine, open_backend
from wordlace.crossword.engines.native import Engine
from wordlace.crossword.engines.task import Task
from wordlace.crossword.engines.threads import check_threads
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.pieces import Ledger
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.files.reading import AnyPath
from wordlace.processors import cores
from wordlace.progress import Progress, Report
from wordlace.timing import check_timeout, deadline_after
from wordlace.words.wordlist import WordList


@dataclass(frozen=True, kw_only=True)
class FillCountResult:
    """The number of fills or, out of time, of those counted so far."""

    status: Literal["complete", "timeout"]
    count: int

    @classmethod
    def _of(cls, is_complete: bool, count: int) -> "FillCountResult":
        return cls(status="complete" if is_complete else "timeout", count=count)


def count_fills(
    problem: AnyProblem,
    words: WordList | None = None,
    *,
    threads: int | None = None,
    engine: EngineName = "native",
    database: str | None = None,
    checkpoint: AnyPath | None = None,
    timeout: float | None = None,
    progress: Report | None = None,
) -> FillCountResult:
    """Count on every core, or on `threads`. `progress` hears the share done and the count so far.

    The count is saved to `checkpoint` as it goes, and resumes from that file if it exists.

    >>> count_fills("...\\n.#.\\n...", WordList(["cat", "cow", "ten", "win"])).count
    2
    """
    check_engine(
        engine, database, threads=threads not in (None, 1), checkpoint=checkpoint is not None
    )
    problem, words = Problem.of(problem), chosen_words(words)
    if engine != "native":
        with open_backend(engine, Task.of(problem, words), database) as backend:
            return FillCountResult._of(*backend.count(deadline_after(timeout)))
    workers = cores() if threads is None else check_threads(threads)
    search, seconds = Engine(problem, words), check_timeout(timeout)
    with open_ledger(Task.of(problem, words), checkpoint, progress) as (ledger, report):
        search.count(ledger, seconds, workers, report)
    return FillCountResult._of(ledger.is_complete, ledger.found)


@contextlib.contextmanager
def open_ledger(
    task: Task, checkpoint: AnyPath | None, progress: Report | None
) -> Iterator[tuple[Ledger, Callable[[], None] | None]]:
    """A count's ledger, and what to call now and then, if anything, to show and save it."""
    if checkpoint is None:
        ledger = Ledger()
        yield ledger, progress and (lambda: progress(_progress_of(ledger)))
        return

    from wordlace.crossword.checkpoint import open_checkpoint

    with open_checkpoint(checkpoint, task) as file:

        def report() -> None:
            file.save_if_due()
            if progress:
                progress(_progress_of(file.ledger))

        yield file.ledger, report


def _progress_of(ledger: Ledger) -> Progress:
    found = ledger.found
    return Progress(text=f"{found:,} so far", share=ledger.done, count=found)
