"""The library's long searches, as methods of the cluster that runs them."""

import contextlib
from collections.abc import Generator, Iterable
from typing import Self

from wordlace.boxed.problem import AnyBoard
from wordlace.cluster import fills, surveys
from wordlace.crossword.counting import FillCountResult
from wordlace.crossword.engines.native.counting import open_queue
from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import Fill, as_fills, check_limit, chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.extras import require
from wordlace.files.reading import AnyPath
from wordlace.game.surveying import Surveyor, SurveyRow
from wordlace.progress import Report
from wordlace.timing import check_timeout
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList


class Cluster:
    """The workers of the Dask scheduler at `address`. Use it in a `with` block.

    "local" starts a worker for each core of this machine. A search raises ClusterError after
    `patience` seconds with no worker or no answer from the scheduler.
    """

    def __init__(self, address: str, *, patience: float = 10) -> None:
        require("cluster", "a cluster")
        from wordlace.cluster.connection import connect

        self._stack = contextlib.ExitStack()
        self._link = self._stack.enter_context(connect(address, check_timeout(patience)))

    def count_fills(
        self,
        problem: AnyProblem,
        words: WordList | None = None,
        *,
        checkpoint: AnyPath | None = None,
        timeout: float | None = None,
        progress: Report | None = None,
    ) -> FillCountResult:
        """As `crossword.count_fills`. Each can resume the other's checkpoint."""
        problem, words, seconds = Problem.of(problem), chosen_words(words), check_timeout(timeout)
        with open_queue(Task.of(problem, words), checkpoint, progress) as (queue, report):
            fills.count(self._link, problem, words, queue, seconds, report)
        return FillCountResult._of(queue.is_complete, queue.found)

    def list_fills(
        self,
        problem: AnyProblem,
        words: WordList | None = None,
        *,
        limit: int | None = None,
        seed: int = 0,
        timeout: float | None = None,
    ) -> Generator[Fill]:
        """As `crossword.list_fills`, in the order in which the workers find them."""
        check_limit(limit)
        problem, words, seconds = Problem.of(problem), chosen_words(words), check_timeout(timeout)
        found = fills.every(self._link, problem, words, seed, seconds)
        return as_fills(found, problem, words, limit, seconds)

    def survey(
        self, boards: Iterable[AnyBoard], words: WordList | None = None, *, prefer_own: bool = True
    ) -> Generator[SurveyRow]:
        """As `wordlace.survey`: the same rows in the same order."""
        surveyor = Surveyor(load_words() if words is None else words, prefer_own)
        return surveys.rows(self._link, iter(boards), surveyor)

    def close(self) -> None:
        """Leave the scheduler, and stop a local cluster."""
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
