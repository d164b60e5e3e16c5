"""The public Cluster class, whose methods run counts, listings and surveys on Dask workers."""

import contextlib
from collections.abc import Generator, Iterable
from typing import Self

from wordlace.boxed.problem import AnyBoard
from wordlace.cluster import fills, surveys
from wordlace.crossword.counting import FillCountResult, task_to_count
from wordlace.crossword.engines.native.counting import open_queue
from wordlace.crossword.engines.task import Task
from wordlace.crossword.filling import Fill, as_fills, check_limit, chosen_words
from wordlace.crossword.problem import AnyProblem, Problem
from wordlace.extras import require
from wordlace.files.reading import AnyPath
from wordlace.game.surveying import Surveyor, SurveyRow
from wordlace.progress import ProgressCallback
from wordlace.timing import check_timeout
from wordlace.words.loading import load_words
from wordlace.words.wordlist import WordList


class Cluster:
    """A connection to the Dask scheduler at `address`. Use it in a `with` block.

    The address is "tcp://HOST:PORT", or "local" to start a worker for each core of this machine.
    Raises InputError for a bad argument, MissingExtraError without Dask, and ClusterError if no
    scheduler answers. A search raises ClusterError if a worker has another version of wordlace or
    keeps failing, or after `patience` seconds with no worker or no answer from the scheduler.
    """

    def __init__(self, address: str, *, patience: float = 10) -> None:
        require("cluster", "a cluster")
        from wordlace.cluster.connection import connect

        self._stack = contextlib.ExitStack()
        self._scheduler = self._stack.enter_context(connect(address, check_timeout(patience)))

    def count_fills(
        self,
        problem: AnyProblem,
        words: WordList | None = None,
        *,
        checkpoint: AnyPath | None = None,
        timeout: float | None = None,
        progress: ProgressCallback | None = None,
    ) -> FillCountResult:
        """Count the fills of `problem` from `words` on the workers, for up to `timeout` seconds.

        `progress`, the result and the errors are as in `crossword.count_fills`, and either function
        can resume the other's `checkpoint`. Raises ClusterError if the cluster fails.
        """
        task, seconds = task_to_count(problem, words, checkpoint), check_timeout(timeout)
        with open_queue(task, checkpoint, progress) as (queue, report):
            fills.count_fills(self._scheduler, task, queue, seconds, report)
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
        """Yield up to `limit` fills of `problem` from `words`, in the order that workers find them.

        The `seed` and the errors are those of `crossword.list_fills`, including OutOfTimeError
        after `timeout` seconds. Raises ClusterError if the cluster fails.
        """
        check_limit(limit)
        problem, words, seconds = Problem.of(problem), chosen_words(words), check_timeout(timeout)
        found = fills.list_fills(self._scheduler, Task.of(problem, words), seed, seconds)
        return as_fills(found, problem, words, limit, seconds)

    def survey(
        self, boards: Iterable[AnyBoard], words: WordList | None = None, *, prefer_own: bool = True
    ) -> Generator[SurveyRow]:
        """Yield a SurveyRow for each of `boards`, lazily and in order.

        `words`, `prefer_own` and the errors are as in `wordlace.survey`, including InputError on
        reaching a bad board. Raises ClusterError if the cluster fails.
        """
        surveyor = Surveyor(load_words() if words is None else words, prefer_own)
        return surveys.survey(self._scheduler, iter(boards), surveyor)

    def close(self) -> None:
        """Disconnect from the scheduler, and stop the cluster if it is local."""
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
