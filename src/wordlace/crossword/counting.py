"""Counts a crossword's fills exactly, with any engine."""

from dataclasses import dataclass
from typing import Literal

from wordlace.crossword.engines.native.engine import NativeOptions
from wordlace.crossword.engines.selection import EngineName, open_engine
from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.files.reading import AnyPath
from wordlace.progress import ProgressCallback
from wordlace.timing import deadline_after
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
    progress: ProgressCallback | None = None,
) -> FillCountResult:
    """Count the fills of `problem` from `words`, for up to `timeout` seconds.

    `engine` and `database` are as in `fill`. The native engine runs on `threads`, or on every
    core. It calls `progress` with the share done and the count so far, saves to `checkpoint` as it
    goes, and resumes from that file if it exists. Raises InputError for a bad argument.

    >>> count_fills("...\\n.#.\\n...", WordList(["cat", "cow", "ten", "win"])).count
    2
    """
    task, deadline = task_to_count(problem, words, checkpoint), deadline_after(timeout)
    options = NativeOptions(threads=threads, checkpoint=checkpoint, progress=progress)
    with open_engine(engine, task, database, options) as search:
        return FillCountResult._of(*search.count(deadline))


def task_to_count(problem: AnyProblem, words: WordList | None, checkpoint: AnyPath | None) -> Task:
    """The task of a count, with the edition of the bundled list that its checkpoint began on."""
    task = Task.of(Problem.of(problem), chosen_words(words))
    if checkpoint is None:
        return task

    from wordlace.crossword.engines.native.checkpoint import task_to_resume

    return task_to_resume(task, checkpoint)
